import java.util.Random;

/** Takes the dot product of two int arrays, which depends on vectorizing an add reduction. */
public class DotInts {
    static long sink;

    static int kernel(int[] a, int[] b) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] a = new Random(1).ints(1024, -128, 128).toArray();
        int[] b = new Random(2).ints(1024, -128, 128).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(a, b);
        }
    }
}
