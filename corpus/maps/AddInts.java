import java.util.Random;

/** Adds two int arrays element by element, which depends on auto-vectorization. */
public class AddInts {
    static long sink;

    static void kernel(int[] a, int[] b, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] + b[i];
        }
    }

    public static void main(String[] args) {
        int[] a = new Random(1).ints(1024).toArray();
        int[] b = new Random(2).ints(1024).toArray();
        int[] out = new int[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(a, b, out);
            sink += out[r % out.length];
        }
    }
}
