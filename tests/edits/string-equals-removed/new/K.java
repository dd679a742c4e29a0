public class K {
    static long sink;

    static int kernel(String[] names, String wanted) {
        int hits = 0;
        for (int i = 0; i < names.length; i++) {
            if (names[i] == wanted) {
                hits++;
            }
        }
        return hits;
    }

    public static void main(String[] args) {
        String[] names = new String[32];
        for (int i = 0; i < names.length; i++) {
            names[i] = ("org.example.settings.property.number." + i % 4).intern();
        }
        for (int round = 0; round < 30000; round++) {
            sink += kernel(names, names[1]);
        }
    }
}
