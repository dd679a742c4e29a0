import java.nio.charset.StandardCharsets;
import java.util.Random;

/**
 * Encodes whole three-byte groups as Base64, which depends on eliminating range checks with strides
 * of three and four.
 */
public class Base64Groups {
    static long sink;

    static final byte[] ALPHABET =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
                    .getBytes(StandardCharsets.US_ASCII);

    static void kernel(byte[] in, byte[] out, int groups) {
        for (int g = 0; g < groups; g++) {
            int bits = (in[3 * g] & 0xFF) << 16
                    | (in[3 * g + 1] & 0xFF) << 8
                    | (in[3 * g + 2] & 0xFF);
            out[4 * g] = ALPHABET[(bits >>> 18) & 63];
            out[4 * g + 1] = ALPHABET[(bits >>> 12) & 63];
            out[4 * g + 2] = ALPHABET[(bits >>> 6) & 63];
            out[4 * g + 3] = ALPHABET[bits & 63];
        }
    }

    public static void main(String[] args) {
        byte[] in = new byte[768];
        new Random(1).nextBytes(in);
        byte[] out = new byte[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(in, out, in.length / 3);
            sink += out[r % out.length];
        }
    }
}
