public class K {
    static long sink;

    static int kernel(int[] keys, int[] table) {
        int hash = 0;
        for (int i = 0; i < keys.length; i++) {
            int key = keys[i];
            for (int part = 0; part < PARTS; part++) {
                hash = hash * 31 + table[key >>> 8 * part & 0xff];
            }
        }
        return hash;
    }

    static final int PARTS = 4;

    public static void main(String[] args) {
        int[] keys = new int[32], table = new int[256];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, table);
        }
    }
}
