import java.util.Random;

/** Hashes bytes with 64-bit FNV-1a, which depends on unrolling and on range check elimination. */
public class Fnv1a {
    static long sink;

    static long kernel(byte[] data, int from, int to) {
        long hash = 0xCBF29CE484222325L;
        for (int i = from; i < to; i++) {
            hash = (hash ^ (data[i] & 0xFF)) * 0x100000001B3L;
        }
        return hash;
    }

    public static void main(String[] args) {
        byte[] data = new byte[512];
        new Random(1).nextBytes(data);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(data, r % 8, data.length);
        }
    }
}
