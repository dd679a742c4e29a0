public class K {
    static long sink;

    static int kernel(int[] codes, int[] table) {
        int hash = 0;
        for (int i = 0; i < codes.length; i++) {
            hash = hash * 31 + codes[i];
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] codes = new int[64], other = new int[64], table = new int[16];
        other[50] = 16;
        for (int round = 0; round < 30000; round++) {
            sink += kernel(round % 50 == 0 ? other : codes, table);
        }
    }
}
