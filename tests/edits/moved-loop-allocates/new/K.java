import java.util.*;
public class K {
  static int kernel(int[] a, int[] b, int[] c) {
    return work(a, b, c);
  }
  static final class P { int v; P(int v) { this.v = v; } }
  static int work(int[] a, int[] b, int[] c) {
    int t = 0;
    if (a.length == 1) { c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; c[0] += a[0] * 31 + b[0]; }
    for (int i = 0; i < a.length; i++) { P p = new P(a[i]); sink = p; synchronized (K.class) { t += p.v; } }
    return t;
  }
  static Object sink;
  public static void main(String[] x) {
    int[] a = new int[256], b = new int[256], c = new int[256];
    for (int i = 0; i < a.length; i++) { a[i] = i * 7 % 256; b[i] = i * 13 % 256; }
    long s = 0;
    for (int r = 0; r < 20000; r++) { s += kernel(a,b,c); }
    System.out.println(s);
  }
}
