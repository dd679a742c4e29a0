public class K {
    static long sink;

    static void mask(int[] a, int seed) {
        for (int i = 0; i < a.length; i++) {
            a[i] ^= seed;
        }
    }

    static int kernel(int[] a, int seed) {
        mask(a, seed);
        return a[0];
    }

    public static void main(String[] args) {
        int[] a = new int[512];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(a, round);
        }
    }
}
