#include "difftool/report/places.h"

#include "difftool/report/wording.h"
#include "normalizer/names.h"

enum { MAX_ROWS_OF_PLACES = 20 };
static const double least_share = 0.5;

const char *places_heading(Arena *arena, const Snapshot *snapshot) {
    return arena_format(arena, "Where the time goes%s: %d sample%s in %.2f s of processor time",
                        if_any(arena, " in ", snapshot->case_name, ""), snapshot->heat.samples,
                        plural(snapshot->heat.samples), snapshot->heat.seconds);
}

static PlaceRow row_of(Arena *arena, const Snapshot *snapshot, const Place *place) {
    PlaceRow row = {place->share, place_title(arena, place), "", place};
    if (!place->signature) return row;
    // Only the signature tells overloads apart.
    bool is_overloaded = false;
    vec_each (other, snapshot->heat.places) {
        if (other->share < least_share) break;
        is_overloaded |=
            same(other->name, place->name) && !same(other->signature, place->signature);
    }
    row.title = place->name;
    if (is_overloaded)
        row.title = name_in_java(arena, arena_format(arena, "%s%s", place->name, place->signature));
    const Entry *entry = snapshot_entry(snapshot, place->name, place->signature);
    if (place->kind == PLACE_C1) {
        row.remark = "C1 code";
    } else if (place->hosts) {
        row.remark = arena_format(arena, "with %s inlined", name_without_package(place->hosts));
    } else if (place->share >= HOT_PERCENT && !(entry && entry->chosen)) {
        row.remark = "not chosen";
    }
    return row;
}

PlaceRows places_rows(Arena *arena, const Snapshot *snapshot) {
    PlaceRows rows = {0};
    double rest = 0, rest_by_kind[PLACE_KIND_COUNT] = {0};
    vec_each (place, snapshot->heat.places) {
        if (place->share >= least_share && rows.count < MAX_ROWS_OF_PLACES) {
            vec_push(arena, rows, row_of(arena, snapshot, place));
        } else {
            rest += place->share;
            rest_by_kind[place->kind] += place->share;
        }
    }
    int others = snapshot->heat.places.count - rows.count;
    if (!others) return rows;
    PlaceRow row = {rest, arena_format(arena, "%d other place%s", others, plural(others)), ""};
    // Time in C1's code says that the program was still warming up.
    double c1 = rest_by_kind[PLACE_C1], c2 = rest_by_kind[PLACE_C2];
    if (c1 + c2 >= HOT_PERCENT)
        row.remark = arena_format(arena, "%.1f%% in C2 code, %.1f%% in C1 code", c2, c1);
    vec_push(arena, rows, row);
    return rows;
}
