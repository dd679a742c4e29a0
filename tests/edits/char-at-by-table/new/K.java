public class K {
    static long sink;

    static int kernel(String text, int[] order) {
        int hash = 0;
        for (int i = 0; i < order.length; i++) {
            hash = hash * 31 + text.charAt(order[i]);
        }
        return hash;
    }

    public static void main(String[] args) {
        String text = new String(new char[128]);
        int[] order = new int[128];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(text, order);
        }
    }
}
