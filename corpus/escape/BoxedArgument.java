import java.util.Random;

/** Passes ints through a method that takes a Number, which depends on box elimination. */
public class BoxedArgument {
    static long sink;

    static long widen(Number value) {
        return value.longValue();
    }

    static long kernel(int[] values) {
        long sum = 0;
        for (int value : values) {
            sum += widen(value);
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] values = new Random(1).ints(256, -1000, 1000).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(values);
        }
    }
}
