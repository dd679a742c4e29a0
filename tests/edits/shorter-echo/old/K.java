public class K {
    static final int DELAY = 16;

    static void kernel(float[] samples) {
        for (int i = DELAY; i < samples.length; i++) {
            samples[i] = samples[i - DELAY] * 0.5f;
        }
    }

    public static void main(String[] args) {
        float[] samples = new float[1024];
        for (int round = 0; round < 30000; round++) {
            kernel(samples);
        }
    }
}
