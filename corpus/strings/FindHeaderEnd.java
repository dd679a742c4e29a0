/** Finds the blank line that ends HTTP headers, which depends on the String.indexOf intrinsic. */
public class FindHeaderEnd {
    static long sink;

    static int kernel(String request) {
        int at = request.indexOf("\r\n\r\n");
        return at < 0 ? -1 : at + 4;
    }

    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 24; i++) builder.append("X-Field: ").append(i).append("\r\n");
        String request = builder.append("\r\nbody").toString();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(request);
        }
    }
}
