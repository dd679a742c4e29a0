import java.util.Random;

/** Turns fixed-point ints into floats, which depends on vectorizing a type conversion. */
public class Dequantize {
    static double sink;

    static void kernel(int[] in, float step, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = in[i] * step;
        }
    }

    public static void main(String[] args) {
        int[] in = new Random(1).ints(1024, -32_768, 32_768).toArray();
        float[] out = new float[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(in, 1f / 32_768, out);
            sink += out[r % out.length];
        }
    }
}
