import java.util.Random;

/** Subtracts one bitmap from another, which depends on vectorizing bitwise operations on longs. */
public class AndNotWords {
    static long sink;

    static void kernel(long[] keep, long[] drop, long[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = keep[i] & ~drop[i];
        }
    }

    public static void main(String[] args) {
        long[] keep = new Random(1).longs(512).toArray();
        long[] drop = new Random(2).longs(512).toArray();
        long[] out = new long[512];
        for (int r = 0; r < 20_000; r++) {
            kernel(keep, drop, out);
            sink += out[r % out.length];
        }
    }
}
