public class K {
    static void kernel(int[] a, int[] b) {
        for (long i = 0; i < a.length; i++) {
            b[(int) i] = a[(int) i] + 9;
        }
    }

    public static void main(String[] args) {
        int[] a = new int[512], b = new int[512];
        for (int round = 0; round < 30000; round++) {
            kernel(a, b);
        }
    }
}
