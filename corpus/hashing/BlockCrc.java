import java.util.Random;
import java.util.zip.CRC32;

/** Checksums a block with the library class, which depends on the CRC32 intrinsic. */
public class BlockCrc {
    static long sink;

    static long kernel(CRC32 crc, byte[] block) {
        crc.reset();
        crc.update(block, 0, block.length);
        return crc.getValue();
    }

    public static void main(String[] args) {
        CRC32 crc = new CRC32();
        byte[] block = new byte[1024];
        new Random(1).nextBytes(block);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(crc, block);
        }
    }
}
