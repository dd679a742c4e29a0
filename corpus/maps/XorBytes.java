import java.util.Random;

/** Applies a key stream to bytes in place, which depends on vectorizing in byte lanes. */
public class XorBytes {
    static long sink;

    static void kernel(byte[] data, byte[] key) {
        for (int i = 0; i < data.length; i++) {
            data[i] ^= key[i];
        }
    }

    public static void main(String[] args) {
        byte[] data = new byte[1024];
        new Random(1).nextBytes(data);
        byte[] key = new byte[1024];
        new Random(2).nextBytes(key);
        for (int r = 0; r < 20_000; r++) {
            kernel(data, key);
            sink += data[r % data.length];
        }
    }
}
