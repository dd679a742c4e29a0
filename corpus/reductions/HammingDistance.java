import java.util.Random;

/** Counts the bits in which two bitmaps differ, which depends on the Long.bitCount intrinsic. */
public class HammingDistance {
    static long sink;

    static int kernel(long[] a, long[] b) {
        int distance = 0;
        for (int i = 0; i < a.length; i++) {
            distance += Long.bitCount(a[i] ^ b[i]);
        }
        return distance;
    }

    public static void main(String[] args) {
        long[] a = new Random(1).longs(512).toArray();
        long[] b = new Random(2).longs(512).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(a, b);
        }
    }
}
