import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Sums the longs of a direct buffer, which depends on inlining ByteBuffer.getLong down to the
 * Unsafe intrinsic.
 */
public class DirectSumLongs {
    static long sink;

    static long kernel(ByteBuffer buffer, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += buffer.getLong(i * Long.BYTES);
        }
        return sum;
    }

    public static void main(String[] args) {
        int count = 256;
        ByteBuffer buffer = ByteBuffer.allocateDirect(count * Long.BYTES);
        buffer.order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < count; i++) buffer.putLong(i * 1_000_003L);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(buffer, count);
        }
    }
}
