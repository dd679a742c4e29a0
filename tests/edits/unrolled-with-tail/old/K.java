public class K {
    static long sink;

    static double kernel(double[] a) {
        double level = 0;
        for (int i = 0; i < a.length; i++) {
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
