/** Inserts into the middle of a primitive list, which depends on the System.arraycopy intrinsic. */
public class InsertAt {
    static long sink;

    static void kernel(int[] elements, int size, int index, int value) {
        System.arraycopy(elements, index, elements, index + 1, size - index);
        elements[index] = value;
    }

    public static void main(String[] args) {
        int[] elements = new int[512];
        for (int r = 0; r < 20_000; r++) {
            int size = r % elements.length;
            kernel(elements, size, size / 2, r);
            sink += elements[size];
        }
    }
}
