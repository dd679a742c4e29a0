public class K {
    static long sink;

    static int kernel(int[] keys, int[] low, int[] high) {
        int hash = 0;
        for (int i = 0; i < keys.length; i++) {
            int key = keys[i];
            hash = hash * 31 + low[key & 0xffff] + high[key >>> 16];
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] keys = new int[128], low = new int[16], high = new int[16];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, low, high);
        }
    }
}
