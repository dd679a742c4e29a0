/**
 * Measures the UTF-8 size of a string without surrogates, which depends on inlining String.charAt
 * and hoisting its checks.
 */
public class Utf8Length {
    static long sink;

    static int kernel(String text) {
        int size = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            size += c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
        }
        return size;
    }

    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 48; i++) builder.append("caf\u00e9 ").append(i);
        String text = builder.toString();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text);
        }
    }
}
