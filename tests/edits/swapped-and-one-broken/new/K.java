public class K {
    static void kernel(int[] a, int[] b) {
        for (int i = 1; i < b.length; i++) {
            b[i] = b[i] + 5;
        }
        for (int i = 1; i < a.length; i++) {
            a[i] = a[i - 1] + 3;
        }
    }

    public static void main(String[] args) {
        int[] a = new int[512], b = new int[512];
        for (int round = 0; round < 30000; round++) {
            kernel(a, b);
        }
    }
}
