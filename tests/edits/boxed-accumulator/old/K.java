public class K {
    static long sink;

    static long kernel(int[] a) {
        long total = 0;
        for (int i = 0; i < a.length; i++) {
            if (a[i] > 0) {
                total += a[i];
            }
        }
        return total;
    }

    public static void main(String[] args) {
        int[] a = new int[32];
        for (int i = 0; i < a.length; i++) {
            a[i] = i % 3 * 1000;
        }
        for (int round = 0; round < 30000; round++) {
            sink += kernel(a);
        }
    }
}
