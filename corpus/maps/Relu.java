/**
 * Replaces negative floats with zero, which depends on the Math.max intrinsic and its vector form.
 */
public class Relu {
    static double sink;

    static void kernel(float[] in, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.max(in[i], 0f);
        }
    }

    public static void main(String[] args) {
        float[] in = new float[512];
        for (int i = 0; i < in.length; i++) in[i] = i % 17 - 8.5f;
        float[] out = new float[512];
        for (int r = 0; r < 20_000; r++) {
            kernel(in, out);
            sink += out[r % out.length];
        }
    }
}
