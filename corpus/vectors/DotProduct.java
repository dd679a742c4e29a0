import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Takes the dot product of whole float vectors, which depends on keeping the accumulator unboxed in
 * a vector register.
 */
public class DotProduct {
    static double sink;

    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

    static float kernel(float[] a, float[] b) {
        FloatVector sum = FloatVector.zero(SPECIES);
        for (int i = 0; i < SPECIES.loopBound(a.length); i += SPECIES.length()) {
            FloatVector x = FloatVector.fromArray(SPECIES, a, i);
            sum = x.fma(FloatVector.fromArray(SPECIES, b, i), sum);
        }
        return sum.reduceLanes(VectorOperators.ADD);
    }

    public static void main(String[] args) {
        float[] a = new float[256];
        for (int i = 0; i < a.length; i++) a[i] = i % 13;
        float[] b = new float[256];
        for (int i = 0; i < b.length; i++) b[i] = i % 7;
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(a, b);
        }
    }
}
