#include "difftool/model/heat.h"

#include "normalizer/names.h"

const char *place_kind_name(PlaceKind kind) {
#define AS_NAME(enumerator, name) name,
    static const char *const names[] = {PLACE_KINDS(AS_NAME)};
    return names[kind];
}

const char *place_title(Arena *arena, const Place *place) {
    switch (place->kind) {
    case PLACE_C2: return name_without_package(place->name);
    case PLACE_C1: return arena_format(arena, "%s in C1 code", name_without_package(place->name));
    case PLACE_INTERPRETER: return "the interpreter";
    case PLACE_STUB: return arena_format(arena, "the stub %s", place->name);
    case PLACE_HARNESS: return "the benchmark's harness";
    case PLACE_COLLECTOR: return "the garbage collector";
    case PLACE_VM: return "the VM's runtime";
    default:
        if (!place->name) return "other native code";
        return arena_format(arena, "native code in %s", place->name);
    }
}

const Place *heat_place_of(const Heat *heat, const char *name, const char *signature) {
    vec_each (place, heat->places) {
        if (place->kind == PLACE_C2 && same(place->name, name) && same(place->signature, signature))
            return place;
    }
    return NULL;
}

static const char *fix_for(Arena *arena, const Place *place) {
    if (place->kind == PLACE_C2)
        return arena_format(arena, "To gate it, add %s to `methods`", place->name);
    if (place->kind == PLACE_C1 || place->kind == PLACE_INTERPRETER)
        return "C2 leaves out what is called seldom, such as set-up and the loop in `main`, and "
               "what is too large";
    return "No rule reads that code, so keep `measure` on to catch a change there";
}

const char *heat_ungated_note(Arena *arena, const Heat *heat) {
    enum { LEAST_PERCENT = 10, MOST_NAMED = 3 };
    double total = 0;
    const Place *hottest = NULL;
    Strings named = {0};
    vec_each (place, heat->places) {
        if (place->is_gated || place->kind == PLACE_HARNESS) continue;
        total += place->share;
        if (hottest && (named.count == MOST_NAMED || place->share < HOT_PERCENT)) continue;
        if (!hottest) hottest = place;
        vec_push(arena, named,
                 arena_format(arena, "%s (%.0f%%)", place_title(arena, place), place->share));
    }
    if (!hottest || total < LEAST_PERCENT) return NULL;
    return arena_format(arena, "%.0f%% of the time is in code that is not gated: %s. %s", total,
                        strings_join(arena, &named, ", "), fix_for(arena, hottest));
}
