public class K {
    static long sink;

    static final String DIGITS = "0123456789abcdef";

    static int kernel(String text) {
        int hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = hash * 31 + text.charAt(i);
        }
        return hash;
    }

    public static void main(String[] args) {
        String text = DIGITS + DIGITS + DIGITS + DIGITS + DIGITS + DIGITS;
        for (int round = 0; round < 30000; round++) {
            sink += kernel(text);
        }
    }
}
