#include "difftool/text/suggest.h"

#include "normalizer/base/map.h"
#include "normalizer/names.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_LISTED = 24, MAX_SLIPS = 4, SHORTEST_ABBREVIATION = 3 };

static bool alike(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

// Letters added, dropped, replaced or swapped, whatever their case.
static int edit_distance(const char *a, const char *b) {
    Arena scratch = {0};
    int width = (int)strlen(b) + 1, height = (int)strlen(a) + 1;
    int *rows[] = {NEW_ARRAY(&scratch, int, width), NEW_ARRAY(&scratch, int, width),
                   NEW_ARRAY(&scratch, int, width)};
    for (int i = 0; i < height; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (int j = 0; j < width; j++) {
            row[j] = i && j ? MIN_OF(above[j - 1] + !alike(a[i - 1], b[j - 1]),
                                     MIN_OF(above[j], row[j - 1]) + 1)
                            : i + j;
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = MIN_OF(row[j], two_above[j - 2] + 1);
        }
    }
    int distance = rows[(height - 1) % 3][width - 1];
    arena_free(&scratch);
    return distance;
}

static int slips_between(const char *typed, const char *name) {
    bool is_near = abs((int)strlen(typed) - (int)strlen(name)) <= MAX_SLIPS;
    int slips = is_near ? edit_distance(typed, name) : MAX_SLIPS + 1;
    bool abbreviates =
        strlen(typed + strspn(typed, "-")) >= SHORTEST_ABBREVIATION && starts_with(name, typed);
    return abbreviates ? MIN_OF(slips, 1) : slips;
}

// Its index, or -1.
static int closest(const char *typed, const Strings *names) {
    int best = -1, length = (int)strlen(typed);
    int limit = MIN_OF(MIN_OF(2 + length / 6, MAX_SLIPS), length - 1);
    for (int i = 0; i < names->count; i++) {
        int slips = slips_between(typed, names->items[i]);
        if (slips > limit) continue;
        best = i;
        limit = slips - 1;
    }
    return best;
}

static const char *advice(Arena *arena, const char *best, const Strings *names) {
    if (best) return arena_format(arena, "Did you mean '%s'?", best);
    Strings listed = {.items = names->items, .count = MIN_OF(names->count, MAX_LISTED)};
    if (!listed.count) return "There are none to choose from.";
    return arena_format(arena, "Choose from: %s%s.", strings_join(arena, &listed, ", "),
                        listed.count < names->count ? ", and more" : "");
}

const char *suggest(Arena *arena, const char *typed, const Strings *names) {
    int best = closest(typed, names);
    return advice(arena, best < 0 ? NULL : names->items[best], names);
}

typedef struct {
    Arena *arena;
    Map known;
    Strings spellings, patterns; // in parallel: what may have been meant, and the pattern for it
} Guesses;

static void guess(Guesses *guesses, const char *spelling, const char *pattern) {
    if (map_get(&guesses->known, spelling)) return;
    map_put(guesses->arena, &guesses->known, spelling, guesses);
    vec_push(guesses->arena, guesses->spellings, spelling);
    vec_push(guesses->arena, guesses->patterns, pattern ? pattern : spelling);
}

static void guess_ways_to_name(Guesses *guesses, const char *method) {
    Arena *arena = guesses->arena;
    const char *brief = name_without_package(method), *forms[] = {method, brief};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        const char *class_name = name_class_part(arena, forms[i]);
        guess(guesses, forms[i], NULL);
        guess(guesses, class_name, NULL);
        guess(guesses, arena_format(arena, "%s::*", class_name), NULL);
        guess(guesses, arena_format(arena, "%s.%s", class_name, name_method_part(method)),
              forms[i]);
    }
    for (const char *dot = method; (dot = strchr(dot, '.')) && dot < brief; dot++)
        guess(guesses, arena_format(arena, "%.*s.*", (int)(dot - method), method), NULL);
    guess(guesses, name_method_part(method), brief);
}

const char *suggest_method(Arena *arena, const char *pattern, const Strings *methods) {
    Guesses guesses = {arena}, distinct = {arena};
    vec_each (method, *methods) guess(&distinct, *method, NULL);
    strings_sort(&distinct.patterns);
    vec_each (method, distinct.patterns) guess_ways_to_name(&guesses, *method);
    int best =
        closest(arena_slice(arena, pattern, pattern + strcspn(pattern, "(")), &guesses.spellings);
    // The class may be wrong altogether, as it is for an inherited method.
    if (best < 0) best = closest(name_method_part(pattern), &guesses.spellings);
    return advice(arena, best < 0 ? NULL : guesses.patterns.items[best], &distinct.patterns);
}
