/**
 * Measures a path with immutable points, which depends on scalar replacement of the temporaries.
 */
public class TemporaryPoints {
    static double sink;

    static final class Point {
        final double x, y;

        Point(double x, double y) {
            this.x = x;
            this.y = y;
        }

        Point minus(Point other) {
            return new Point(x - other.x, y - other.y);
        }

        double length() {
            return Math.sqrt(x * x + y * y);
        }
    }

    static double kernel(double[] xs, double[] ys) {
        double length = 0;
        for (int i = 1; i < xs.length; i++) {
            length += new Point(xs[i], ys[i]).minus(new Point(xs[i - 1], ys[i - 1])).length();
        }
        return length;
    }

    public static void main(String[] args) {
        double[] xs = new double[256];
        for (int i = 0; i < xs.length; i++) xs[i] = i * 0.5;
        double[] ys = new double[256];
        for (int i = 0; i < ys.length; i++) ys[i] = i % 11;
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(xs, ys);
        }
    }
}
