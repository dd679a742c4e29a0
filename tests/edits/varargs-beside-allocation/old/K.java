public class K {
    static long sink;

    static int pick(int which, int a, int b, int c, int d) {
        return which < 2 ? (which == 0 ? a : b) : (which == 2 ? c : d);
    }

    static int[] kernel(int x) {
        return new int[] {x, pick(x & 3, x + 1, x * 3, x - 7, x >> 2)};
    }

    public static void main(String[] args) {
        for (int round = 0; round < 30000; round++) {
            sink += kernel(round)[1];
        }
    }
}
