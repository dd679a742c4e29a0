public class K {
    static void kernel(int[] a, int[] b) {
        for (int i = 0; i < a.length; i++) {
            b[i] = a[i] + 9;
        }
    }

    public static void main(String[] args) {
        int[] a = new int[512], b = new int[512];
        for (int round = 0; round < 30000; round++) {
            kernel(a, b);
        }
    }
}
