public class K {
    static long sink;

    static volatile long calls;

    static int kernel(int x) {
        calls++;
        return x * 31 + 7;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 30000; round++) {
            sink += kernel(round);
        }
    }
}
