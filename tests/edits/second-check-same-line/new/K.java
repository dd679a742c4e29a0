public class K {
    static long sink;

    static int kernel(int[] keys, int[] slots, int[] values) {
        int hash = 0;
        for (int i = 0; i < keys.length; i++) {
            hash = hash * 31 + values[slots[keys[i]]];
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] keys = new int[128], slots = new int[16], values = new int[16];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, slots, values);
        }
    }
}
