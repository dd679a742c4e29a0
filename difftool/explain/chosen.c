#include "difftool/explain/chosen.h"

#include "difftool/model/bodies.h"
#include "difftool/os/parallel.h"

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
    bool failed;
} Traversal;

static void analyse(void *traversal, int index) {
    Analysis *analysis = &((Traversal *)traversal)->analyses.items[index];
    EntryList bodies =
        bodies_standing_for(&analysis->arena, analysis->snapshot, analysis->first, false);
    vec_each (entry, bodies) {
        Error error;
        const Method *method = method_analyse(&analysis->arena, (*entry)->body, &error);
        if (!method) {
            analysis->problem = arena_string(&analysis->arena, error.message);
            return;
        }
        vec_push(&analysis->arena, analysis->methods, method);
    }
}

static void visit_analysed(void *context, int index) {
    Traversal *traversal = context;
    Analysis *analysis = &traversal->analyses.items[index];
    for (int i = 0; !traversal->failed && i < analysis->methods.count; i++)
        traversal->visit(&analysis->arena, analysis->snapshot, analysis->methods.items[i],
                         traversal->context);
    if (analysis->problem && !traversal->failed)
        error_set(traversal->error, "%s: %s", analysis->snapshot->origin, analysis->problem);
    traversal->failed |= analysis->problem != NULL;
    arena_free(&analysis->arena);
}

bool each_chosen_method(const Snapshots *snapshots, MethodVisitor *visit, void *context,
                        Error *error) {
    Arena lists = {0};
    Traversal traversal = {.visit = visit, .context = context, .error = error};
    vec_each (snapshot, *snapshots) {
        EntryList chosen = snapshot_chosen(&lists, *snapshot);
        vec_each (first, chosen)
            vec_push(&lists, traversal.analyses, (Analysis){*snapshot, *first});
    }
    parallel_in_order(traversal.analyses.count, analyse, visit_analysed, &traversal);
    arena_free(&lists);
    return !traversal.failed;
}
