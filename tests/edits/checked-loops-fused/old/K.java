public class K {
    static long sink;

    static int kernel(int[] keys, int[] prices, int[] taxes) {
        int net = 0, tax = 0;
        for (int i = 0; i < keys.length; i++) {
            net += prices[keys[i]];
        }
        for (int i = 0; i < keys.length; i++) {
            tax += taxes[keys[i]];
        }
        return net + tax;
    }

    public static void main(String[] args) {
        int[] keys = new int[128], prices = new int[16], taxes = new int[32];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(keys, prices, taxes);
        }
    }
}
