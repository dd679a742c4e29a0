import java.nio.ByteBuffer;
import java.util.Random;

/**
 * Sums the big-endian ints of a heap buffer, which depends on inlining ByteBuffer.getInt down to
 * its loads.
 */
public class HeapSumInts {
    static long sink;

    static int kernel(ByteBuffer buffer, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += buffer.getInt(i * Integer.BYTES);
        }
        return sum;
    }

    public static void main(String[] args) {
        byte[] data = new byte[1024];
        new Random(1).nextBytes(data);
        ByteBuffer buffer = ByteBuffer.wrap(data);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(buffer, data.length / Integer.BYTES);
        }
    }
}
