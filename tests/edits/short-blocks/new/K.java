public class K {
    static void kernel(byte[] a, int length) {
        for (int i = 0; i < length; i++) {
            a[i] += 3;
        }
    }

    public static void main(String[] args) {
        byte[] a = new byte[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(a, 24);
        }
    }
}
