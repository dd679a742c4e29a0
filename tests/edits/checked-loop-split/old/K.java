public class K {
    static long sink;

    static int kernel(int[] keys, int[] counts, int[] weights) {
        int total = 0;
        for (int i = 0; i < keys.length; i++) {
            counts[keys[i]]++;
            total += weights[keys[i]];
        }
        return total;
    }

    public static void main(String[] args) {
        int[] keys = new int[128], counts = new int[16], weights = new int[32];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, counts, weights);
        }
    }
}
