public class K {
    static void scale(float[] values, float factor) {
        int i = 0;
        while (i < values.length) {
            values[i] *= factor;
            i++;
        }
    }

    static void kernel(float[] left, float[] right, float gain) {
        scale(left, gain);
        scale(right, gain);
    }

    public static void main(String[] args) {
        float[] left = new float[512], right = new float[512];
        for (int round = 0; round < 30000; round++) {
            kernel(left, right, 0.5f);
        }
    }
}
