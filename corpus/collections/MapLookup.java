import java.util.HashMap;
import java.util.Map;

/**
 * Looks up a string key in a HashMap, which depends on inlining hashCode and equals from the type
 * profile.
 */
public class MapLookup {
    static long sink;

    static int kernel(Map<String, Integer> ids, String name) {
        Integer id = ids.get(name);
        return id == null ? -1 : id;
    }

    public static void main(String[] args) {
        String[] names = new String[512];
        for (int i = 0; i < names.length; i++) names[i] = "column-" + i;
        Map<String, Integer> ids = new HashMap<>();
        for (int i = 0; i < 256; i++) ids.put("column-" + 2 * i, i);
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(ids, names[r % names.length]);
        }
    }
}
