public class K {
    static void kernel(int[] pixels) {
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = pixels[i] + 16;
        }
    }

    public static void main(String[] args) {
        int[] pixels = new int[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(pixels);
        }
    }
}
