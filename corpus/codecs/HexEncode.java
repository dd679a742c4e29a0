import java.nio.charset.StandardCharsets;
import java.util.Random;

/** Writes bytes as hex digits, which depends on eliminating range checks with a scaled index. */
public class HexEncode {
    static long sink;

    static final byte[] DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

    static void kernel(byte[] in, byte[] out) {
        for (int i = 0; i < in.length; i++) {
            out[2 * i] = DIGITS[(in[i] >> 4) & 0xF];
            out[2 * i + 1] = DIGITS[in[i] & 0xF];
        }
    }

    public static void main(String[] args) {
        byte[] in = new byte[512];
        new Random(1).nextBytes(in);
        byte[] out = new byte[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(in, out);
            sink += out[r % out.length];
        }
    }
}
