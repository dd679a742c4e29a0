/**
 * Takes the magnitudes of complex numbers, which depends on vectorizing the square root intrinsic.
 */
public class Magnitudes {
    static double sink;

    static void kernel(double[] re, double[] im, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.sqrt(re[i] * re[i] + im[i] * im[i]);
        }
    }

    public static void main(String[] args) {
        double[] re = new double[512];
        for (int i = 0; i < re.length; i++) re[i] = i * 0.5;
        double[] im = new double[512];
        for (int i = 0; i < im.length; i++) im[i] = 100.0 - i;
        double[] out = new double[512];
        for (int r = 0; r < 20_000; r++) {
            kernel(re, im, out);
            sink += out[r % out.length];
        }
    }
}
