import java.util.Random;

/** Maps signed ints to small unsigned ones, which depends on vectorizing shifts. */
public class ZigZag {
    static long sink;

    static void kernel(int[] in, int[] out) {
        for (int i = 0; i < in.length; i++) {
            out[i] = (in[i] << 1) ^ (in[i] >> 31);
        }
    }

    public static void main(String[] args) {
        int[] in = new Random(1).ints(1024, -1000, 1000).toArray();
        int[] out = new int[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(in, out);
            sink += out[r % out.length];
        }
    }
}
