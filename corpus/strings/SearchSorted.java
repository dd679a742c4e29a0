/** Searches a sorted dictionary, which depends on the String.compareTo intrinsic. */
public class SearchSorted {
    static long sink;

    static int kernel(String[] terms, String key) {
        int low = 0, high = terms.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (terms[middle].compareTo(key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public static void main(String[] args) {
        String[] terms = new String[256];
        for (int i = 0; i < terms.length; i++) terms[i] = "term-" + (1000 + i);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(terms, terms[r % terms.length]);
        }
    }
}
