import java.util.BitSet;
import java.util.Random;

/**
 * Sums the rows that a BitSet selects, which depends on inlining nextSetBit and on the trailing
 * zeros intrinsic.
 */
public class SetBitScan {
    static long sink;

    static long kernel(BitSet selected, int[] column) {
        long sum = 0;
        for (int i = selected.nextSetBit(0); i >= 0; i = selected.nextSetBit(i + 1)) {
            sum += column[i];
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] column = new Random(1).ints(1024).toArray();
        BitSet selected = new BitSet();
        for (int i = 0; i < column.length; i += 7) selected.set(i);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(selected, column);
        }
    }
}
