public class K {
    static long sink;

    static boolean kernel(byte[] data, char[] name, char[] expected) {
        for (int i = 0; i < data.length; i++) {
            data[i] ^= 0x20;
        }
        return java.util.Arrays.equals(name, expected);
    }

    public static void main(String[] args) {
        byte[] data = new byte[1024];
        char[] name = new char[64], expected = new char[64];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(data, name, expected) ? 1 : 0;
        }
    }
}
