#include "difftool/model/caveat.h"

#define AS_ROW(enumerator, name, title, summary) {name, title, summary},
static const struct { const char *name, *title, *summary; } kinds[] = {CAVEAT_KINDS(AS_ROW)};

const char *caveat_name(CaveatKind kind) { return kinds[kind].name; }
const char *caveat_title(CaveatKind kind) { return kinds[kind].title; }
const char *caveat_summary(CaveatKind kind) { return kinds[kind].summary; }

Caveat caveat_copy(Arena *arena, const Caveat *caveat) {
    Caveat copy = *caveat;
    const char **texts[] = {&copy.case_name, &copy.message, &copy.file, &copy.path};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        if (*texts[i]) *texts[i] = arena_string(arena, *texts[i]);
    }
    return copy;
}

static bool is_first_sight(Arena *arena, Map *seen, const Caveat *caveat) {
    const char *scope = caveat->case_name ? caveat->case_name : "";
    const char *key = arena_format(arena, "%d\n%s\n%s", caveat->kind, scope, caveat->message);
    return map_tally(arena, seen, key) == 1;
}

void caveats_merge(Arena *arena, Caveats *caveats, const Caveats *more) {
    Arena scratch = {0};
    Map seen = {0};
    vec_each (caveat, *caveats) is_first_sight(&scratch, &seen, caveat);
    vec_each (caveat, *more) {
        if (is_first_sight(&scratch, &seen, caveat)) vec_push(arena, *caveats, *caveat);
    }
    arena_free(&scratch);
}
