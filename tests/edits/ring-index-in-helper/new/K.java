public class K {
    static long sink;

    static int at(int[] values, int index) {
        return values[index];
    }

    static int kernel(int[] keys, int[] table, int[] ring, int start) {
        int hash = 0;
        for (int i = 0; i < keys.length; i++) {
            hash = hash * 31 + at(table, keys[i]);
        }
        for (int i = 0; i < ring.length; i++) {
            hash ^= (hash << 5) + at(ring, (start + i) % ring.length);
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] keys = new int[64], table = new int[16], ring = new int[64];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, table, ring, round);
        }
    }
}
