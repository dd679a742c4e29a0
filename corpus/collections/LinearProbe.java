import java.util.Random;

/**
 * Finds a key in an open-addressing table, which depends on simplifying the bounds check of an
 * index masked by the length.
 */
public class LinearProbe {
    static long sink;

    static int home(int key, int mask) {
        return (key * 0x9E3779B1 >>> 16) & mask;
    }

    static int kernel(int[] table, int key) {
        int mask = table.length - 1;
        for (int slot = home(key, mask); ; slot++) {
            int found = table[slot & mask];
            if (found == key || found == 0) return slot & mask;
        }
    }

    public static void main(String[] args) {
        int[] keys = new Random(1).ints(1024, 1, 1_000_000).toArray();
        int[] table = new int[1024];
        for (int i = 0; i < 640; i++) table[kernel(table, keys[i])] = keys[i];
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(table, keys[r % keys.length]);
        }
    }
}
