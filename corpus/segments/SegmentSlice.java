import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;

/**
 * Reads a record through a slice of a segment, which depends on escape analysis to remove the
 * slice.
 */
public class SegmentSlice {
    static long sink;

    static final long RECORD_BYTES = 16;

    static long kernel(MemorySegment table, long index) {
        MemorySegment row = table.asSlice(index * RECORD_BYTES, RECORD_BYTES);
        return row.get(ValueLayout.JAVA_LONG, 0) * row.get(ValueLayout.JAVA_LONG, Long.BYTES);
    }

    public static void main(String[] args) {
        long[] fields = new Random(1).longs(512, 1, 1000).toArray();
        MemorySegment table = Arena.global().allocateFrom(ValueLayout.JAVA_LONG, fields);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(table, r % 256);
        }
    }
}
