import java.util.Random;

/**
 * Sums through a synchronized object that never leaves the method, which depends on lock elision.
 */
public class ElidedLock {
    static long sink;

    static final class Tally {
        private long total;

        synchronized void add(int amount) {
            total += amount;
        }

        synchronized long total() {
            return total;
        }
    }

    static long kernel(int[] values) {
        Tally tally = new Tally();
        for (int value : values) {
            tally.add(value);
        }
        return tally.total();
    }

    public static void main(String[] args) {
        int[] values = new Random(1).ints(256).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(values);
        }
    }
}
