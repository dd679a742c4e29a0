public class K {
    static void kernel(int[] a, int[] b) {
        for (int i = 0; i < a.length; i++) {
            a[i] += 7;
            b[i] ^= 0x55;
        }
    }

    public static void main(String[] args) {
        int[] a = new int[1024], b = new int[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(a, b);
        }
    }
}
