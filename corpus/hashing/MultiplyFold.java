import java.util.Random;

/** Hashes longs by folding 128-bit products, which depends on the Math.multiplyHigh intrinsic. */
public class MultiplyFold {
    static long sink;

    static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    static long kernel(long[] words, long seed) {
        long hash = seed;
        for (long word : words) {
            long x = hash ^ word;
            hash = (x * MULTIPLIER) ^ Math.multiplyHigh(x, MULTIPLIER);
        }
        return hash;
    }

    public static void main(String[] args) {
        long[] words = new Random(1).longs(256).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(words, r);
        }
    }
}
