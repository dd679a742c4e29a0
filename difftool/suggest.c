#include "difftool/suggest.h"

enum { MAX_LISTED = 24 };

static int edit_distance(Arena *arena, const char *a, const char *b) {
    int length = (int)strlen(b);
    int *row = NEW_ARRAY(arena, int, length + 1);
    for (int j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (*a != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN_OF(replaced, MIN_OF(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *suggest(Arena *arena, const char *typed, const Strings *names) {
    const char *best = NULL;
    int limit = MIN_OF(2 + (int)strlen(typed) / 6, 4);
    vec_each (name, *names) {
        int distance = edit_distance(arena, typed, *name);
        if (distance > limit || distance >= (int)strlen(typed)) continue;
        best = *name;
        limit = distance - 1;
    }
    if (best) return arena_format(arena, "Did you mean '%s'?", best);
    Strings listed = {.items = names->items, .count = MIN_OF(names->count, MAX_LISTED)};
    if (!listed.count) return "There are none to choose from.";
    return arena_format(arena, "Choose from: %s%s.", strings_join(arena, &listed, ", "),
                        listed.count < names->count ? ", and more" : "");
}
