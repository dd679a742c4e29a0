public class K {
    static long sink;

    static int kernel(int[] table, int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            try {
                total += table[i * 5 & 63];
            } catch (ArrayIndexOutOfBoundsException e) {
                total--;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        int[] table = new int[64], other = new int[63];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(round % 50 == 0 ? other : table, 64);
        }
    }
}
