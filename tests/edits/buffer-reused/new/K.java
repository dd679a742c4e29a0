public class K {
    static long sink;

    static final long[] TOTALS = new long[256];

    static long[] kernel(int[] a) {
        long[] totals = TOTALS;
        long running = 0;
        for (int i = 0; i < a.length; i++) {
            running += a[i];
            totals[i] = running;
        }
        return totals;
    }

    public static void main(String[] args) {
        int[] a = new int[256];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(a)[7];
        }
    }
}
