#include "difftool/explain/chosen.h"

#include "difftool/model/bodies.h"
#include "difftool/os/parallel.h"

typedef struct {
    const Snapshot *snapshot;
    const Entry *first;
    Arena arena;
    Methods methods;
    const char *problem;
} Stop;

typedef struct {
    VEC(Stop) stops;
    MethodVisitor *visit;
    void *context;
    Error *error;
    bool failed;
} Tour;

static void analyse(void *tour, int index) {
    Stop *stop = &((Tour *)tour)->stops.items[index];
    EntryList bodies = bodies_standing_for(&stop->arena, stop->snapshot, stop->first, false);
    vec_each (entry, bodies) {
        Error error;
        const Method *method = method_analyse(&stop->arena, (*entry)->body, &error);
        if (!method) {
            stop->problem = arena_string(&stop->arena, error.message);
            return;
        }
        vec_push(&stop->arena, stop->methods, method);
    }
}

static void visit_stop(void *context, int index) {
    Tour *tour = context;
    Stop *stop = &tour->stops.items[index];
    for (int i = 0; !tour->failed && i < stop->methods.count; i++)
        tour->visit(&stop->arena, stop->snapshot, stop->methods.items[i], tour->context);
    if (stop->problem && !tour->failed)
        error_set(tour->error, "%s: %s", stop->snapshot->origin, stop->problem);
    tour->failed |= stop->problem != NULL;
    arena_free(&stop->arena);
}

bool each_chosen_method(const Snapshots *snapshots, MethodVisitor *visit, void *context,
                        Error *error) {
    Arena lists = {0};
    Tour tour = {.visit = visit, .context = context, .error = error};
    vec_each (snapshot, *snapshots) {
        EntryList chosen = snapshot_chosen(&lists, *snapshot);
        vec_each (first, chosen) vec_push(&lists, tour.stops, (Stop){*snapshot, *first});
    }
    parallel_in_order(tour.stops.count, analyse, visit_stop, &tour);
    arena_free(&lists);
    return !tour.failed;
}
