import java.util.Random;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Clamps whole vectors of ints to a range, which depends on the lane-wise min and max intrinsics.
 */
public class ClampInts {
    static long sink;

    static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;

    static void kernel(int[] in, int low, int high, int[] out) {
        for (int i = 0; i < SPECIES.loopBound(in.length); i += SPECIES.length()) {
            IntVector.fromArray(SPECIES, in, i).max(low).min(high).intoArray(out, i);
        }
    }

    public static void main(String[] args) {
        int[] in = new Random(1).ints(256, -100, 400).toArray();
        int[] out = new int[256];
        for (int r = 0; r < 20_000; r++) {
            kernel(in, 0, 255, out);
            sink += out[r % out.length];
        }
    }
}
