/** Counts the strings equal to a key, which depends on the String.equals intrinsic. */
public class CountEqual {
    static long sink;

    static int kernel(String[] column, String key) {
        int matches = 0;
        for (String value : column) {
            if (key.equals(value)) matches++;
        }
        return matches;
    }

    public static void main(String[] args) {
        String[] column = new String[256];
        for (int i = 0; i < column.length; i++) column[i] = "region-" + i % 16;
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(column, "region-7");
        }
    }
}
