import java.util.Random;

/** Computes CRC-32 from a table, which depends on dropping the bounds check of a masked index. */
public class TableCrc {
    static long sink;

    static final int[] TABLE = new int[256];

    static int kernel(byte[] data) {
        int crc = -1;
        for (byte b : data) {
            crc = TABLE[(crc ^ b) & 0xFF] ^ (crc >>> 8);
        }
        return ~crc;
    }

    public static void main(String[] args) {
        for (int i = 0; i < TABLE.length; i++) {
            int crc = i;
            for (int bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (-(crc & 1) & 0xEDB88320);
            TABLE[i] = crc;
        }
        byte[] data = new byte[512];
        new Random(1).nextBytes(data);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(data);
        }
    }
}
