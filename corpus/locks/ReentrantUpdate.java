import java.util.concurrent.locks.ReentrantLock;

/**
 * Updates a slot under a ReentrantLock, which depends on inlining the uncontended lock and unlock
 * paths.
 */
public class ReentrantUpdate {
    static long sink;

    static long kernel(ReentrantLock lock, long[] slots, int slot, int amount) {
        lock.lock();
        try {
            return slots[slot] += amount;
        } finally {
            lock.unlock();
        }
    }

    public static void main(String[] args) {
        ReentrantLock lock = new ReentrantLock();
        long[] slots = new long[256];
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(lock, slots, r % slots.length, r);
        }
    }
}
