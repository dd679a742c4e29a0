import java.util.Random;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Adds a block to a parity block, with a scalar loop for the tail, which depends on the vector
 * load, xor and store intrinsics.
 */
public class XorParity {
    static long sink;

    static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;

    static void kernel(byte[] block, byte[] parity) {
        int i = 0;
        for (; i < SPECIES.loopBound(block.length); i += SPECIES.length()) {
            ByteVector.fromArray(SPECIES, parity, i)
                    .lanewise(VectorOperators.XOR, ByteVector.fromArray(SPECIES, block, i))
                    .intoArray(parity, i);
        }
        for (; i < block.length; i++) {
            parity[i] ^= block[i];
        }
    }

    public static void main(String[] args) {
        byte[] block = new byte[515];
        new Random(1).nextBytes(block);
        byte[] parity = new byte[515];
        for (int r = 0; r < 20_000; r++) {
            kernel(block, parity);
            sink += parity[r % parity.length];
        }
    }
}
