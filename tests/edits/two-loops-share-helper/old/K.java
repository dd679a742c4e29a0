public class K {
    static void kernel(float[] left, float[] right, float gain) {
        for (int i = 0; i < left.length; i++) {
            left[i] *= gain;
        }
        for (int i = 0; i < right.length; i++) {
            right[i] *= gain;
        }
    }

    public static void main(String[] args) {
        float[] left = new float[512], right = new float[512];
        for (int round = 0; round < 30000; round++) {
            kernel(left, right, 0.5f);
        }
    }
}
