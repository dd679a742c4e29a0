public class K {
    static long sink;

    static volatile Object latest;
    static volatile int progress;

    static int kernel(String[] from, String[] to) {
        int copied = 0;
        for (int i = 0; i < from.length; i++) {
            to[i] = from[i];
            copied++;
        }
        latest = to;
        progress = copied;
        return copied;
    }

    public static void main(String[] args) {
        String[] from = new String[64], to = new String[64];
        java.util.Arrays.fill(from, "x");
        for (int round = 0; round < 30000; round++) {
            sink += kernel(from, to);
        }
    }
}
