import java.util.ArrayList;
import java.util.List;

/** Sums a list in a for-each loop, which depends on escape analysis to remove the iterator. */
public class ListIteration {
    static long sink;

    static long kernel(List<Integer> values) {
        long sum = 0;
        for (int value : values) {
            sum += value;
        }
        return sum;
    }

    public static void main(String[] args) {
        List<Integer> values = new ArrayList<>();
        for (int i = 0; i < 256; i++) values.add(i * 31);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(values);
        }
    }
}
