import java.util.*;
public class K {
  static void kernel(int[] a, int r) {
    if ((r & 1) == 0) { synchronized (K.class) { a[0]++; } }
    else { synchronized (K.class) { a[1]--; } }
  }
  static Object sink;
  public static void main(String[] x) {
    int[] a = new int[256], b = new int[256], c = new int[256];
    for (int i = 0; i < a.length; i++) { a[i] = i * 7 % 256; b[i] = i * 13 % 256; }
    long s = 0;
    for (int r = 0; r < 20000; r++) { kernel(a,r); }
    System.out.println(s);
  }
}
