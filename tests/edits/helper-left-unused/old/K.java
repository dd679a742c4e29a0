import java.util.*;
public class K {
  static int kernel(int[] a, int[] b, int[] c) {
    for (int i = 0; i < a.length; i++) {
      c[i] = sq(a[i]);
    }
    return c[3];
  }
  static int sq(int v) { return v * v; }
  static Object sink;
  public static void main(String[] x) {
    int[] a = new int[256], b = new int[256], c = new int[256];
    for (int i = 0; i < a.length; i++) { a[i] = i * 7 % 256; b[i] = i * 13 % 256; }
    long s = 0;
    for (int r = 0; r < 20000; r++) { s += kernel(a,b,c); }
    System.out.println(s);
  }
}
