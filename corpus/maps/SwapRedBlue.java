import java.util.Random;

/** Converts ARGB pixels to ABGR, which depends on vectorizing shifts and masks. */
public class SwapRedBlue {
    static long sink;

    static void kernel(int[] pixels) {
        for (int i = 0; i < pixels.length; i++) {
            int p = pixels[i];
            pixels[i] = (p & 0xFF00FF00) | ((p >>> 16) & 0xFF) | ((p & 0xFF) << 16);
        }
    }

    public static void main(String[] args) {
        int[] pixels = new Random(1).ints(1024).toArray();
        for (int r = 0; r < 20_000; r++) {
            kernel(pixels);
            sink += pixels[r % pixels.length];
        }
    }
}
