public class K {
    interface Op {
        int apply(int x);
    }

    static final Op BRIGHTEN = x -> x + 16;

    static void kernel(int[] pixels) {
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = BRIGHTEN.apply(pixels[i]);
        }
    }

    public static void main(String[] args) {
        int[] pixels = new int[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(pixels);
        }
    }
}
