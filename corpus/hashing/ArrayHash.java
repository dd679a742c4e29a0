import java.util.Arrays;
import java.util.Random;

/**
 * Hashes a composite key with Arrays.hashCode, which depends on inlining and, from JDK 21, on the
 * vectorized hash intrinsic.
 */
public class ArrayHash {
    static long sink;

    static int kernel(int[] key) {
        int hash = Arrays.hashCode(key);
        return hash ^ (hash >>> 16);
    }

    public static void main(String[] args) {
        int[] key = new Random(1).ints(256).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(key);
        }
    }
}
