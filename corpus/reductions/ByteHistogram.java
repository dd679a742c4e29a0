import java.util.Random;

/** Counts each byte value, which depends on dropping the bounds check of a masked index. */
public class ByteHistogram {
    static long sink;

    static final int[] COUNTS = new int[256];

    static void kernel(byte[] data) {
        for (byte b : data) {
            COUNTS[b & 0xFF]++;
        }
    }

    public static void main(String[] args) {
        byte[] data = new byte[1024];
        new Random(1).nextBytes(data);
        for (int r = 0; r < 20_000; r++) {
            kernel(data);
            sink += COUNTS[r & 0xFF];
        }
    }
}
