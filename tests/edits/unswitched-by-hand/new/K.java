import java.util.*;
public class K {
  static int kernel(int[] a, int[] b, int[] c, boolean f) {
    if (f) {
    for (int i = 0; i < a.length; i++) {
      c[i] = a[i] + b[i];
    }
    } else {
    for (int i = 0; i < a.length; i++) {
      c[i] = a[i] / (b[i] | 1);
    }
    }
    return c[3];
  }
  static Object sink;
  public static void main(String[] x) {
    int[] a = new int[256], b = new int[256], c = new int[256];
    for (int i = 0; i < a.length; i++) { a[i] = i * 7 % 256; b[i] = i * 13 % 256; }
    long s = 0;
    for (int r = 0; r < 20000; r++) { s += kernel(a,b,c,r%2==0); }
    System.out.println(s);
  }
}
