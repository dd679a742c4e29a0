#include "difftool/text/suggest.h"

#include "normalizer/base/map.h"
#include "normalizer/names.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_LISTED = 24, MAX_TYPOS = 4, SHORTEST_ABBREVIATION = 3 };

static bool alike(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

// Letters added, dropped, replaced or swapped, whatever their case. A swap looks two rows back, so
// three rows of the table are kept, in turn.
static int edit_distance(const char *a, const char *b) {
    Arena scratch = {0};
    int width = (int)strlen(b) + 1, height = (int)strlen(a) + 1;
    int *rows[] = {NEW_ARRAY(&scratch, int, width), NEW_ARRAY(&scratch, int, width),
                   NEW_ARRAY(&scratch, int, width)};
    for (int i = 0; i < height; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (int j = 0; j < width; j++) {
            row[j] = i + j; // from an empty string, every letter is added
            if (!i || !j) continue;
            int replaced = above[j - 1] + !alike(a[i - 1], b[j - 1]);
            row[j] = MIN_OF(replaced, MIN_OF(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = MIN_OF(row[j], two_above[j - 2] + 1);
        }
    }
    int distance = rows[(height - 1) % 3][width - 1];
    arena_free(&scratch);
    return distance;
}

static int typos_between(const char *typed, const char *name) {
    bool is_near = abs((int)strlen(typed) - (int)strlen(name)) <= MAX_TYPOS;
    int typos = is_near ? edit_distance(typed, name) : MAX_TYPOS + 1;
    bool abbreviates =
        strlen(typed + strspn(typed, "-")) >= SHORTEST_ABBREVIATION && starts_with(name, typed);
    return abbreviates ? MIN_OF(typos, 1) : typos;
}

// Its index, or -1.
static int closest(const char *typed, const Strings *names) {
    int best = -1, length = (int)strlen(typed);
    int limit = MIN_OF(MIN_OF(2 + length / 6, MAX_TYPOS), length - 1);
    for (int i = 0; i < names->count; i++) {
        int typos = typos_between(typed, names->items[i]);
        if (typos > limit) continue;
        best = i;
        limit = typos - 1;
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
} Candidates;

static void add_candidate(Candidates *candidates, const char *spelling, const char *pattern) {
    if (map_get(&candidates->known, spelling)) return;
    map_put(candidates->arena, &candidates->known, spelling, candidates);
    vec_push(candidates->arena, candidates->spellings, spelling);
    vec_push(candidates->arena, candidates->patterns, pattern ? pattern : spelling);
}

static void add_spellings(Candidates *candidates, const char *method) {
    Arena *arena = candidates->arena;
    const char *brief = name_without_package(method), *forms[] = {method, brief};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        const char *class_name = name_class_part(arena, forms[i]);
        add_candidate(candidates, forms[i], NULL);
        add_candidate(candidates, class_name, NULL);
        add_candidate(candidates, arena_format(arena, "%s::*", class_name), NULL);
        add_candidate(candidates,
                      arena_format(arena, "%s.%s", class_name, name_method_part(method)), forms[i]);
    }
    for (const char *dot = method; (dot = strchr(dot, '.')) && dot < brief; dot++)
        add_candidate(candidates, arena_format(arena, "%.*s.*", (int)(dot - method), method), NULL);
    add_candidate(candidates, name_method_part(method), brief);
}

const char *suggest_method(Arena *arena, const char *pattern, const Strings *methods) {
    Candidates candidates = {arena}, distinct = {arena};
    vec_each (method, *methods) add_candidate(&distinct, *method, NULL);
    strings_sort(&distinct.patterns);
    vec_each (method, distinct.patterns) add_spellings(&candidates, *method);
    int best = closest(arena_slice(arena, pattern, pattern + strcspn(pattern, "(")),
                       &candidates.spellings);
    // The class may be wrong altogether, as it is for an inherited method.
    if (best < 0) best = closest(name_method_part(pattern), &candidates.spellings);
    return advice(arena, best < 0 ? NULL : candidates.patterns.items[best], &distinct.patterns);
}
