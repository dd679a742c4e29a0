import java.util.Random;

/**
 * Writes ints one byte at a time, which depends on range check elimination and, from JDK 23, on
 * merging adjacent stores.
 */
public class PackLittleEndian {
    static long sink;

    static void kernel(int[] values, byte[] out) {
        for (int i = 0; i < values.length; i++) {
            int value = values[i];
            out[4 * i] = (byte) value;
            out[4 * i + 1] = (byte) (value >> 8);
            out[4 * i + 2] = (byte) (value >> 16);
            out[4 * i + 3] = (byte) (value >> 24);
        }
    }

    public static void main(String[] args) {
        int[] values = new Random(1).ints(256).toArray();
        byte[] out = new byte[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(values, out);
            sink += out[r % out.length];
        }
    }
}
