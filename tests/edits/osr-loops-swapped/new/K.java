import java.util.*;
public class K {
  static void kernel(int[] a, int[] b, int[] c) {
    for (int i = 0; i < a.length; i++) {
      b[i] = a[i] / (a[i] | 1);
    }
    for (int i = 0; i < a.length; i++) {
      c[i] = a[i] + b[i];
    }
    
  }
  static Object sink;
  public static void main(String[] x) {
    int[] a = new int[3000000], b = new int[3000000], c = new int[3000000];
    for (int i = 0; i < a.length; i++) { a[i] = i * 7 % 256; b[i] = i * 13 % 256; }
    long s = 0;
    for (int r = 0; r < 1; r++) { kernel(a,b,c); }
    System.out.println(s);
  }
}
