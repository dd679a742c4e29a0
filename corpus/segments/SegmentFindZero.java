import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Finds the end of a C string in a heap segment, which depends on inlining the accessor and
 * hoisting its bounds check.
 */
public class SegmentFindZero {
    static long sink;

    static long kernel(MemorySegment segment, long from) {
        for (long i = from; i < segment.byteSize(); i++) {
            if (segment.get(ValueLayout.JAVA_BYTE, i) == 0) return i;
        }
        return -1;
    }

    public static void main(String[] args) {
        byte[] text = new byte[256];
        for (int i = 0; i < text.length; i++) text[i] = (byte) ('a' + i % 26);
        text[200] = 0;
        MemorySegment segment = MemorySegment.ofArray(text);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(segment, r % text.length);
        }
    }
}
