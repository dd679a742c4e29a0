public class K {
    static long sink;

    static int kernel(byte[] text, int[] weights) {
        int total = 0;
        for (byte letter : text) {
            int weight = weights[letter];
            total += weight;
        }
        return total;
    }

    public static void main(String[] args) {
        byte[] text = new byte[256];
        int[] weights = new int[128];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(text, weights);
        }
    }
}
