import java.util.*;
public class K {
  static P kernel(int[] a, int r) {
    return new P((r & 1) == 0 ? a[1] : a[2]);
  }
  static final class P { int v; P(int v) { this.v = v; } }
  static Object sink;
  public static void main(String[] x) {
    int[] a = new int[256], b = new int[256], c = new int[256];
    for (int i = 0; i < a.length; i++) { a[i] = i * 7 % 256; b[i] = i * 13 % 256; }
    long s = 0;
    for (int r = 0; r < 20000; r++) { sink = kernel(a,r); }
    System.out.println(s);
  }
}
