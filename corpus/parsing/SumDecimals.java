import java.nio.charset.StandardCharsets;

/**
 * Sums comma-terminated decimal numbers, which depends on range check elimination in a loop with
 * branches.
 */
public class SumDecimals {
    static long sink;

    static long kernel(byte[] text) {
        long sum = 0;
        int value = 0;
        for (byte b : text) {
            if (b == ',') {
                sum += value;
                value = 0;
            } else {
                value = value * 10 + (b - '0');
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 96; i++) builder.append(i * 397).append(',');
        byte[] text = builder.toString().getBytes(StandardCharsets.US_ASCII);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text);
        }
    }
}
