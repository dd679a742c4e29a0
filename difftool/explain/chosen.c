#include "difftool/explain/chosen.h"

#include "difftool/model/bodies.h"
#include "difftool/os/parallel.h"
#include "normalizer/read/outline.h"

typedef struct {
    const Snapshot *snapshot;
    const Entry *first;
    Arena arena;
    Methods methods;
    const char *problem;
} Analysis;

typedef struct {
    VEC(Analysis) analyses;
    MethodVisitor *visit;
    void *context;
    Error *error;
    bool shows_fingerprints, failed;
} Traversal;

static double body_heat(const Body *body) {
    double heat = 0;
    bool has_heat = body->is_sampled || body->coverage == COVERAGE_HOT_REGIONS;
    for (int i = 0; has_heat && i < body->notes.count; i++) heat += body->notes.items[i].heat;
    return heat;
}

static int hottest_body_first(const void *left, const void *right) {
    double a = body_heat((*(const Entry *const *)left)->body);
    double b = body_heat((*(const Entry *const *)right)->body);
    return (a < b) - (a > b);
}

// Makes a snapshot of one method, whose bodies are whole even if they were only outlines.
static bool fill_method(Arena *arena, const Snapshot *snapshot, const Entry *first,
                        Snapshot *method, Error *error) {
    for (const Entry *entry = first; entry <= &vec_last(snapshot->entries); entry++) {
        if (!body_is_of(entry->body, first->body->name, first->body->signature)) break;
        Body *body = outline_fill(arena, entry->body, error);
        if (!body) return false;
        vec_push(arena, method->entries, (Entry){body});
    }
    return true;
}

// Samples show which bodies really ran, such as an OSR body that was never left.
static EntryList bodies_to_show(Arena *arena, const Snapshot *method) {
    EntryList hot = {0};
    vec_each (entry, method->entries) {
        if (body_heat(entry->body) >= HOT_PERCENT) vec_push(arena, hot, entry);
    }
    vec_sort(hot, hottest_body_first);
    return hot.count ? hot : bodies_standing_for(arena, method, method->entries.items, false);
}

static void analyse(void *traversal, int index) {
    Analysis *analysis = &((Traversal *)traversal)->analyses.items[index];
    Arena *arena = &analysis->arena;
    Snapshot filled = {0};
    Error error;
    if (!fill_method(arena, analysis->snapshot, analysis->first, &filled, &error)) {
        analysis->problem = arena_string(arena, error.message);
        return;
    }
    EntryList bodies = bodies_to_show(arena, &filled);
    vec_each (entry, bodies) {
        const Method *method = method_analyse(arena, (*entry)->body, &error);
        if (!method) {
            analysis->problem =
                arena_format(arena, "%s: %s", analysis->snapshot->origin, error.message);
            return;
        }
        if (((Traversal *)traversal)->shows_fingerprints) method_fingerprint(method);
        vec_push(arena, analysis->methods, method);
    }
}

static void visit_analysed(void *context, int index) {
    Traversal *traversal = context;
    Analysis *analysis = &traversal->analyses.items[index];
    for (int i = 0; !traversal->failed && i < analysis->methods.count; i++)
        traversal->visit(&analysis->arena, analysis->snapshot, analysis->methods.items[i],
                         traversal->context);
    if (analysis->problem && !traversal->failed)
        error_set(traversal->error, "%s", analysis->problem);
    traversal->failed |= analysis->problem != NULL;
    arena_free(&analysis->arena);
}

bool each_chosen_method(const Snapshots *snapshots, bool shows_fingerprints, MethodVisitor *visit,
                        void *context, Error *error) {
    Arena lists = {0};
    Traversal traversal = {.visit = visit,
                           .context = context,
                           .error = error,
                           .shows_fingerprints = shows_fingerprints};
    vec_each (snapshot, *snapshots) {
        const Heat *heat = &(*snapshot)->heat;
        vec_each (place, heat->places) {
            if (place->kind != PLACE_C2) continue;
            const Entry *first = snapshot_entry(*snapshot, place->name, place->signature);
            if (first && first->chosen)
                vec_push(&lists, traversal.analyses, (Analysis){*snapshot, first});
        }
        EntryList chosen = snapshot_chosen(&lists, *snapshot);
        if ((*snapshot)->is_hot_regions) vec_sort(chosen, hottest_body_first);
        vec_each (first, chosen) {
            if (heat_place_of(heat, (*first)->body->name, (*first)->body->signature)) continue;
            vec_push(&lists, traversal.analyses, (Analysis){*snapshot, *first});
        }
    }
    parallel_in_order(traversal.analyses.count, analyse, visit_analysed, &traversal);
    arena_free(&lists);
    return !traversal.failed;
}
