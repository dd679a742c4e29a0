import java.nio.charset.StandardCharsets;

/**
 * Counts words and numbers with a character table, which depends on inlining the lookup and
 * dropping its bounds check.
 */
public class CountTokens {
    static long sink;

    static final byte[] IS_TOKEN = new byte[256];

    static int isToken(byte b) {
        return IS_TOKEN[b & 0xFF];
    }

    static int kernel(byte[] text) {
        int tokens = 0, previous = 0;
        for (byte b : text) {
            int current = isToken(b);
            tokens += current & ~previous;
            previous = current;
        }
        return tokens;
    }

    public static void main(String[] args) {
        for (int c = 0; c < 128; c++) IS_TOKEN[c] = (byte) (Character.isLetterOrDigit(c) ? 1 : 0);
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 48; i++) builder.append("key = ").append(i).append("; ");
        byte[] text = builder.toString().getBytes(StandardCharsets.US_ASCII);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text);
        }
    }
}
