public class K {
    static long sink;

    static double kernel(double[] a) {
        double level = 0;
        int i = 0;
        for (; i < a.length - 3; i += 4) {
            level = level * 0.5 + a[i];
            level = level * 0.5 + a[i + 1];
            level = level * 0.5 + a[i + 2];
            level = level * 0.5 + a[i + 3];
        }
        for (; i < a.length; i++) {
            level = level * 0.5 + a[i];
        }
        return level;
    }

    public static void main(String[] args) {
        double[] a = new double[131];
        for (int round = 0; round < 30000; round++) {
            sink += (long) kernel(a);
        }
    }
}
