import java.nio.charset.StandardCharsets;

/**
 * Records where the fields of a CSV row end, which depends on hoisting the bounds check of the
 * input while the output keeps its own.
 */
public class CsvFields {
    static long sink;

    static int kernel(byte[] text, int[] ends) {
        int fields = 0;
        boolean quoted = false;
        for (int i = 0; i < text.length; i++) {
            if (text[i] == '"') {
                quoted = !quoted;
            } else if (text[i] == ',' && !quoted) {
                ends[fields++] = i;
            }
        }
        return fields;
    }

    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 32; i++) builder.append(i).append(",\"Doe, Jane\",");
        byte[] text = builder.toString().getBytes(StandardCharsets.US_ASCII);
        int[] ends = new int[256];
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text, ends);
        }
    }
}
