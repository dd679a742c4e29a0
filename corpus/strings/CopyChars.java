/**
 * Appends a string to a char buffer, which depends on the copy or inflate intrinsic behind
 * String.getChars.
 */
public class CopyChars {
    static long sink;

    static int kernel(String text, char[] buffer, int pos) {
        text.getChars(0, text.length(), buffer, pos);
        return pos + text.length();
    }

    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 48; i++) builder.append("word ").append(i);
        String text = builder.toString();
        char[] buffer = new char[1024];
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text, buffer, r % 256);
        }
    }
}
