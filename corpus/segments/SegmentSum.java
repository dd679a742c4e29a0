import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;

/**
 * Sums the ints of a native segment, which depends on hoisting bounds and liveness checks out of a
 * loop with a long index.
 */
public class SegmentSum {
    static long sink;

    static int kernel(MemorySegment segment, long count) {
        int sum = 0;
        for (long i = 0; i < count; i++) {
            sum += segment.getAtIndex(ValueLayout.JAVA_INT, i);
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] values = new Random(1).ints(256).toArray();
        MemorySegment segment = Arena.global().allocateFrom(ValueLayout.JAVA_INT, values);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(segment, values.length);
        }
    }
}
