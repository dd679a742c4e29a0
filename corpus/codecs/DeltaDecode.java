import java.util.Random;

/**
 * Rebuilds sorted ids from their gaps, which depends on unrolling and on range check elimination.
 */
public class DeltaDecode {
    static long sink;

    static void kernel(int[] gaps, int base, int[] ids) {
        int id = base;
        for (int i = 0; i < gaps.length; i++) {
            id += gaps[i];
            ids[i] = id;
        }
    }

    public static void main(String[] args) {
        int[] gaps = new Random(1).ints(512, 1, 100).toArray();
        int[] ids = new int[512];
        for (int r = 0; r < 20_000; r++) {
            kernel(gaps, r, ids);
            sink += ids[r % ids.length];
        }
    }
}
