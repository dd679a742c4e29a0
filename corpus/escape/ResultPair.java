import java.util.Random;

/**
 * Returns a quotient and a remainder in one array, which depends on scalar replacement of a small
 * array.
 */
public class ResultPair {
    static long sink;

    static int[] divide(int value, int divisor) {
        return new int[] {value / divisor, value % divisor};
    }

    static void kernel(int[] durations, int[] minutes, int[] seconds) {
        for (int i = 0; i < durations.length; i++) {
            int[] parts = divide(durations[i], 60);
            minutes[i] = parts[0];
            seconds[i] = parts[1];
        }
    }

    public static void main(String[] args) {
        int[] durations = new Random(1).ints(256, 0, 86_400).toArray();
        int[] minutes = new int[256];
        int[] seconds = new int[256];
        for (int r = 0; r < 20_000; r++) {
            kernel(durations, minutes, seconds);
            sink += minutes[r % minutes.length] + seconds[r % seconds.length];
        }
    }
}
