import java.util.Random;
import java.util.function.IntConsumer;

/**
 * Sums through a callback, which depends on inlining the lambda and removing both it and the cell
 * that it captures.
 */
public class CapturingLambda {
    static long sink;

    static void forEach(int[] values, IntConsumer action) {
        for (int value : values) {
            action.accept(value);
        }
    }

    static long kernel(int[] values, int weight) {
        long[] total = {0};
        forEach(values, value -> total[0] += (long) value * weight);
        return total[0];
    }

    public static void main(String[] args) {
        int[] values = new Random(1).ints(256, 0, 1000).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(values, r % 10);
        }
    }
}
