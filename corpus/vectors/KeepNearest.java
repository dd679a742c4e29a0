import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Keeps the nearer of two depths in whole vectors, which depends on the compare and blend
 * intrinsics.
 */
public class KeepNearest {
    static double sink;

    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

    static void kernel(float[] front, float[] back, float[] out) {
        for (int i = 0; i < SPECIES.loopBound(out.length); i += SPECIES.length()) {
            FloatVector a = FloatVector.fromArray(SPECIES, front, i);
            FloatVector b = FloatVector.fromArray(SPECIES, back, i);
            a.blend(b, b.lt(a)).intoArray(out, i);
        }
    }

    public static void main(String[] args) {
        float[] front = new float[256];
        for (int i = 0; i < front.length; i++) front[i] = i % 13;
        float[] back = new float[256];
        for (int i = 0; i < back.length; i++) back[i] = i % 7;
        float[] out = new float[256];
        for (int r = 0; r < 20_000; r++) {
            kernel(front, back, out);
            sink += out[r % out.length];
        }
    }
}
