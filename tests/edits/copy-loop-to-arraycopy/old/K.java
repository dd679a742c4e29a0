public class K {
    static void kernel(int[] from, int[] to) {
        for (int i = 0; i < from.length; i++) {
            to[i] = from[i];
        }
    }

    public static void main(String[] args) {
        int[] from = new int[1024], to = new int[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(from, to);
        }
    }
}
