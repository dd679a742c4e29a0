import java.util.Random;

/** Mixes int blocks as MurmurHash3 does, which depends on inlining and on rotate instructions. */
public class MurmurRounds {
    static long sink;

    static int scramble(int block) {
        return Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    }

    static int kernel(int[] blocks, int seed) {
        int hash = seed;
        for (int block : blocks) {
            hash = Integer.rotateLeft(hash ^ scramble(block), 13) * 5 + 0xE6546B64;
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] blocks = new Random(1).ints(256).toArray();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(blocks, r);
        }
    }
}
