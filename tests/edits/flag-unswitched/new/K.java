public class K {
    static void kernel(int[] a, int[] b, boolean subtract) {
        for (int i = 0; i < a.length; i++) {
            if (subtract) {
                a[i] -= b[i];
            } else {
                a[i] += b[i];
            }
        }
    }

    public static void main(String[] args) {
        int[] a = new int[1024], b = new int[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(a, b, round % 2 == 0);
        }
    }
}
