public class K {
    static void kernel(int[] from, int[] to) {
        System.arraycopy(from, 0, to, 0, from.length);
    }

    public static void main(String[] args) {
        int[] from = new int[1024], to = new int[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(from, to);
        }
    }
}
