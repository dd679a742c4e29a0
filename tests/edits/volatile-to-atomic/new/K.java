public class K {
    static long sink;

    static final java.util.concurrent.atomic.AtomicLong CALLS = new java.util.concurrent.atomic.AtomicLong();

    static int kernel(int x) {
        CALLS.incrementAndGet();
        return x * 31 + 7;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 30000; round++) {
            sink += kernel(round);
        }
    }
}
