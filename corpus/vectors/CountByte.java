import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Counts a byte value in whole vectors, which depends on the compare and mask count intrinsics. */
public class CountByte {
    static long sink;

    static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;

    static int kernel(byte[] text, byte wanted) {
        int count = 0;
        for (int i = 0; i < SPECIES.loopBound(text.length); i += SPECIES.length()) {
            count += ByteVector.fromArray(SPECIES, text, i).eq(wanted).trueCount();
        }
        return count;
    }

    public static void main(String[] args) {
        byte[] text = new byte[256];
        for (int i = 0; i < text.length; i++) text[i] = (byte) ('a' + i % 26);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(text, (byte) 'e');
        }
    }
}
