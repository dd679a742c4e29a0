/** One plain use of each optimization that a rule watches, for a flag to take away. */
public class Canary {
    static final boolean CROWDED = Boolean.getBoolean("crowded");
    static long sink;

    static final class Pair {
        final int x, y;

        Pair(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static void add(int[] a, int[] b, int[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] = a[i] + b[i];
        }
    }

    static int mix(int x) {
        x ^= x >>> 16;
        x *= 0x45D9F3B;
        return x ^ (x >>> 16);
    }

    static int hash(int[] a) {
        int hash = 0;
        for (int i = 0; i < a.length; i++) {
            hash = mix(hash + a[i]);
        }
        return hash;
    }

    static int bits(int x) {
        return Integer.bitCount(x) + 1;
    }

    static int pair(int x) {
        Pair pair = new Pair(x, x + 1);
        synchronized (pair) {
            return pair.x * pair.y;
        }
    }

    /** When crowded, it keeps more values alive than there are registers. */
    static long fold(int[] values) {
        long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
        long j = 9, k = 10, l = 11, m = 12, n = 13, o = 14, p = 15, q = 16;
        for (int i = 0; i < values.length; i++) {
            a = a * a + values[i];
            if (CROWDED) {
                b = b * a + 1; c = c * b + 1; d = d * c + 1; e = e * d + 1; f = f * e + 1;
                g = g * f + 1; h = h * g + 1; j = j * h + 1; k = k * j + 1; l = l * k + 1;
                m = m * l + 1; n = n * m + 1; o = o * n + 1; p = p * o + 1; q = q * p + 1;
            }
        }
        return a + b + c + d + e + f + g + h + j + k + l + m + n + o + p + q;
    }

    public static void main(String[] args) {
        int[] a = new int[128], b = new int[128], sum = new int[128];
        for (int round = 0; round < 20_000; round++) {
            add(a, b, sum);
            sink += hash(a) + bits(round) + pair(round) + fold(a);
        }
    }
}
