/**
 * Finds the next line feed, which depends on range check elimination in a loop with an early exit.
 */
public class FindLineEnd {
    static long sink;

    static int kernel(byte[] text, int from) {
        for (int i = from; i < text.length; i++) {
            if (text[i] == '\n') return i;
        }
        return -1;
    }

    public static void main(String[] args) {
        byte[] text = new byte[512];
        for (int i = 0; i < text.length; i++) text[i] = (byte) ('a' + i % 26);
        text[200] = '\n';
        text[450] = '\n';
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text, r % text.length);
        }
    }
}
