import java.util.Random;

/**
 * Sums a slice of a long column, which depends on hoisting a bounds check with a variable offset.
 */
public class SumSlice {
    static long sink;

    static long kernel(long[] column, int offset, int length) {
        long sum = 0;
        for (int i = 0; i < length; i++) {
            sum += column[offset + i];
        }
        return sum;
    }

    public static void main(String[] args) {
        long[] column = new Random(1).longs(1024).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(column, r % 256, 768);
        }
    }
}
