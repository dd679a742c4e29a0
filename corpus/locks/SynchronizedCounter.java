/**
 * Adds to a shared counter under its monitor, which depends on the inline fast path for locking.
 */
public class SynchronizedCounter {
    static long sink;

    long total;

    static long kernel(SynchronizedCounter counter, int amount) {
        synchronized (counter) {
            return counter.total += amount;
        }
    }

    public static void main(String[] args) {
        SynchronizedCounter counter = new SynchronizedCounter();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(counter, r);
        }
    }
}
