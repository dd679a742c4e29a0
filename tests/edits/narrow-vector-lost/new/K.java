public class K {
    static void kernel(byte[] header) {
        for (int i = 1; i < header.length; i++) {
            header[i] += header[i - 1];
        }
    }

    public static void main(String[] args) {
        byte[] header = new byte[25];
        for (int round = 0; round < 30000; round++) {
            kernel(header);
        }
    }
}
