import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Checks for ASCII eight bytes at a time, which depends on folding a byte array view into plain
 * loads.
 */
public class ViewAsciiCheck {
    static long sink;

    static final VarHandle LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static boolean kernel(byte[] text) {
        long bits = 0;
        for (int i = 0; i <= text.length - Long.BYTES; i += Long.BYTES) {
            bits |= (long) LONGS.get(text, i);
        }
        return (bits & 0x8080808080808080L) == 0;
    }

    public static void main(String[] args) {
        byte[] text = new byte[1024];
        for (int i = 0; i < text.length; i++) text[i] = (byte) ('a' + i % 26);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text) ? 1 : 0;
        }
    }
}
