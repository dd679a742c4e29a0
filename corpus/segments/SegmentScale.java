import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Scales the floats of a native segment in place, which depends on vectorizing off-heap accesses.
 */
public class SegmentScale {
    static double sink;

    static void kernel(MemorySegment segment, int count, float gain) {
        for (int i = 0; i < count; i++) {
            float sample = segment.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, i);
            segment.setAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, i, sample * gain);
        }
    }

    public static void main(String[] args) {
        float[] samples = new float[256];
        for (int i = 0; i < samples.length; i++) samples[i] = i * 0.5f;
        MemorySegment segment = Arena.global().allocateFrom(ValueLayout.JAVA_FLOAT, samples);
        for (int r = 0; r < 20_000; r++) {
            kernel(segment, samples.length, r % 2 == 0 ? 2f : 0.5f);
            sink += segment.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, 1);
        }
    }
}
