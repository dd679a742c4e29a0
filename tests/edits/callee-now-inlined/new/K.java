public class K {
    static long sink;

    static int[] histogram(int[] keys, int seed) {
        int[] counts = new int[16 + (seed & 3)];
        for (int i = 0; i < keys.length; i++) {
            counts[keys[i]]++;
        }
        return counts;
    }

    static int[] kernel(int[] keys, int seed) {
        int[] counts = histogram(keys, seed);
        counts[0] = 0;
        return counts;
    }

    public static void main(String[] args) {
        int[] keys = new int[6];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, round).length;
        }
    }
}
