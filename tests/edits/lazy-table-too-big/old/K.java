public class K {
    static long sink;

    static int[] table;

    static int kernel(int x) {
        if (table == null) {
            table = new int[1100];
            java.util.Arrays.fill(table, 200);
        }
        return table[x & 1023] + x;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 30000; round++) {
            sink += kernel(round);
        }
    }
}
