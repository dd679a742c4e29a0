public class K {
    static long sink;

    static Object kernel(Class<?> type, Object value) {
        try {
            return type.cast(value);
        } catch (ClassCastException e) {
            return null;
        }
    }

    public static void main(String[] args) {
        Object text = "text", number = 7;
        for (int round = 0; round < 50000; round++) {
            sink += kernel(String.class, round % 64 == 0 ? number : text) == null ? 0 : 1;
        }
    }
}
