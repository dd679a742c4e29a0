import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Publishes a value in a ring buffer, which depends on folding an array handle into a release
 * store.
 */
public class RingPublish {
    static long sink;

    static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(long[].class);

    static boolean kernel(long[] ring, int sequence, long value) {
        int slot = sequence & (ring.length - 1);
        if ((long) SLOTS.getAcquire(ring, slot) != 0) return false;
        SLOTS.setRelease(ring, slot, value);
        return true;
    }

    public static void main(String[] args) {
        long[] ring = new long[256];
        for (int r = 0; r < 20_000; r++) {
            if (r % 512 == 0) Arrays.fill(ring, 0);
            sink += kernel(ring, r, r + 1L) ? 1 : 0;
        }
    }
}
