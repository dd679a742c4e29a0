import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Random;

/**
 * Writes big-endian ints into bytes, which depends on folding a byte array view into a byte swap
 * and a store.
 */
public class ViewPutInts {
    static long sink;

    static final VarHandle INTS =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    static void kernel(int[] values, byte[] out) {
        for (int i = 0; i < values.length; i++) {
            INTS.set(out, i * Integer.BYTES, values[i]);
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
