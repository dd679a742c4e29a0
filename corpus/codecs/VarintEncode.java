/** Writes ints as base-128 varints, which depends on inlining a helper that has its own loop. */
public class VarintEncode {
    static long sink;

    static int write(int value, byte[] out, int pos) {
        while ((value & ~0x7F) != 0) {
            out[pos++] = (byte) (value | 0x80);
            value >>>= 7;
        }
        out[pos] = (byte) value;
        return pos + 1;
    }

    static int kernel(int[] values, byte[] out) {
        int pos = 0;
        for (int value : values) {
            pos = write(value, out, pos);
        }
        return pos;
    }

    public static void main(String[] args) {
        int[] values = new int[256];
        for (int i = 0; i < values.length; i++) values[i] = i * i;
        byte[] out = new byte[1024];
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(values, out);
        }
    }
}
