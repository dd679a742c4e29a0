import java.util.concurrent.atomic.AtomicLong;

/** Records a high-water mark without a lock, which depends on the compare-and-set intrinsic. */
public class AtomicMaximum {
    static long sink;

    static long kernel(AtomicLong maximum, long sample) {
        long seen = maximum.get();
        while (sample > seen && !maximum.compareAndSet(seen, sample)) {
            seen = maximum.get();
        }
        return seen;
    }

    public static void main(String[] args) {
        AtomicLong maximum = new AtomicLong();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(maximum, r + r * 7 % 16);
        }
    }
}
