/** Adds a scaled float array to another, which depends on vectorizing with a broadcast scalar. */
public class Saxpy {
    static double sink;

    static void kernel(float scale, float[] x, float[] y) {
        for (int i = 0; i < y.length; i++) {
            y[i] += scale * x[i];
        }
    }

    public static void main(String[] args) {
        float[] x = new float[1024];
        for (int i = 0; i < x.length; i++) x[i] = i * 0.25f;
        float[] y = new float[1024];
        for (int r = 0; r < 20_000; r++) {
            kernel(0.5f, x, y);
            sink += y[r % y.length];
        }
    }
}
