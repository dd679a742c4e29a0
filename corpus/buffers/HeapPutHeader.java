import java.nio.ByteBuffer;

/**
 * Writes a message header with relative puts, which depends on inlining them and on the byte swap
 * intrinsics.
 */
public class HeapPutHeader {
    static long sink;

    static void kernel(ByteBuffer buffer, short type, int length, long id) {
        buffer.putShort(type).putInt(length).putLong(id);
    }

    public static void main(String[] args) {
        ByteBuffer buffer = ByteBuffer.allocate(1024);
        for (int r = 0; r < 20_000; r++) {
            if (buffer.remaining() < 14) buffer.clear();
            kernel(buffer, (short) (r % 8), r % 1500, r);
            sink += buffer.position();
        }
    }
}
