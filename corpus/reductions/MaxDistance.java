import java.util.Random;

/**
 * Finds the largest difference between two int arrays, which depends on vectorizing Math.abs and a
 * Math.max reduction.
 */
public class MaxDistance {
    static long sink;

    static int kernel(int[] a, int[] b) {
        int max = 0;
        for (int i = 0; i < a.length; i++) {
            max = Math.max(max, Math.abs(a[i] - b[i]));
        }
        return max;
    }

    public static void main(String[] args) {
        int[] a = new Random(1).ints(512, 0, 10_000).toArray();
        int[] b = new Random(2).ints(512, 0, 10_000).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(a, b);
        }
    }
}
