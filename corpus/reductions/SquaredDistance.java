/**
 * Takes the squared distance between two float vectors, which depends on unrolling and on range
 * check elimination.
 */
public class SquaredDistance {
    static double sink;

    static float kernel(float[] a, float[] b) {
        float sum = 0;
        for (int i = 0; i < a.length; i++) {
            float d = a[i] - b[i];
            sum += d * d;
        }
        return sum;
    }

    public static void main(String[] args) {
        float[] a = new float[768];
        for (int i = 0; i < a.length; i++) a[i] = i % 13 * 0.125f;
        float[] b = new float[768];
        for (int i = 0; i < b.length; i++) b[i] = i % 7 * 0.25f;
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(a, b);
        }
    }
}
