import java.nio.ByteBuffer;

/**
 * Unmasks the bytes of a direct buffer in place, which depends on inlining get and put and on
 * hoisting their index checks.
 */
public class DirectUnmask {
    static long sink;

    static void kernel(ByteBuffer buffer, byte mask) {
        int limit = buffer.limit();
        for (int i = 0; i < limit; i++) {
            buffer.put(i, (byte) (buffer.get(i) ^ mask));
        }
    }

    public static void main(String[] args) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(256);
        for (int i = 0; i < buffer.limit(); i++) buffer.put(i, (byte) (i * 37));
        for (int r = 0; r < 20_000; r++) {
            kernel(buffer, (byte) r);
            sink += buffer.get(r % buffer.limit());
        }
    }
}
