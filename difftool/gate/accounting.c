#include "difftool/gate/accounting.h"

#include "difftool/gate/settings.h"
#include "difftool/match/similarity.h"
#include "difftool/os/files.h"

// A case that only one side has. "hashing/com.acme.Hash.murmur/size=10" has all three parts.
typedef struct {
    const char *name;
    const Case *whole;
    const char *benchmark; // or NULL
    Strings values;        // "size=10"
} Leftover;

typedef VEC(Leftover) Leftovers;

static Leftover leftover_of(Arena *arena, const char *name, const Case *whole) {
    Leftover leftover = {name, whole};
    if (!whole || same(name, whole->name)) return leftover;
    const char *start = name + strlen(whole->name) + 1, *end = start + strcspn(start, "/");
    leftover.benchmark = arena_slice(arena, start, end);
    leftover.values = strings_split(arena, end, "/,");
    strings_sort(&leftover.values);
    return leftover;
}

// "size=9" comes before "size=10". Equally good pairs are taken in this order.
static int compare_leftovers(const void *left, const void *right) {
    const char *a = ((const Leftover *)left)->name, *b = ((const Leftover *)right)->name;
    return strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b) : strcmp(a, b);
}

static int benchmark_likeness(const Leftover *old, const Leftover *new) {
    // Each of these outweighs any number of shared values.
    enum { SAME_CLASS = 1000, SAME_METHOD = 2000, SAME_BENCHMARK = 3000 };
    int signs = same(old->whole->name, new->whole->name);
    vec_each (value, old->values) signs += 2 * strings_contain(&new->values, *value);
    if (same(old->benchmark, new->benchmark)) return SAME_BENCHMARK + signs;

    // Otherwise the class has moved, or the method has been renamed.
    const char *before = strrchr(old->benchmark, '.'), *after = strrchr(new->benchmark, '.');
    if (!before || !after) return 0;
    if (same(before, after)) return SAME_METHOD + signs;
    size_t class_length = (size_t)(before - old->benchmark) + 1;
    return strncmp(old->benchmark, new->benchmark, class_length) == 0 ? SAME_CLASS + signs : 0;
}

static int workload_likeness(const Workload *old, const Workload *new) {
    int signs = 0;
    vec_each (pattern, old->methods) signs |= 4 * strings_contain(&new->methods, *pattern);
    if (old->kind != new->kind) return signs;
    if (same(old->path, new->path) && strings_equal(&old->command, &new->command)) signs += 4;
    if (old->path && same(path_name(old->path), path_name(new->path))) signs += 2;
    // Cases often share a program, and differ only in how they run it.
    if (signs)
        signs += strings_equal(&old->arguments, &new->arguments) +
                 strings_equal(&old->jvm_args, &new->jvm_args);
    return signs;
}

// How much speaks for their being one case; 0 if nothing does. It is a guess, which the methods of
// the two sides have yet to bear out.
static int likeness(const Leftover *old, const Leftover *new, bool is_only_swap) {
    if (!old->whole || old->whole->is_canary != new->whole->is_canary) return 0;
    if (!old->benchmark != !new->benchmark) return 0;
    if (old->benchmark) return is_only_swap + benchmark_likeness(old, new);
    return is_only_swap + workload_likeness(&old->whole->workload, &new->whole->workload);
}

// Returns the index among `added` of each one that is `gone`, or NONE.
static const int *pair_leftovers(Arena *arena, Leftovers *gone, Leftovers *added) {
    vec_sort(*gone, compare_leftovers);
    vec_sort(*added, compare_leftovers);
    Arena scratch = {0};
    Candidates candidates = {0};
    bool is_only_swap = gone->count == 1 && added->count == 1;
    for (int i = 0; i < gone->count; i++) {
        for (int j = 0; j < added->count; j++) {
            int score = likeness(&gone->items[i], &added->items[j], is_only_swap);
            if (score) vec_push(&scratch, candidates, (Candidate){i, j, score});
        }
    }
    int *partners = unpaired(arena, gone->count);
    pair_best_first(&candidates, partners, unpaired(&scratch, added->count));
    arena_free(&scratch);
    return partners;
}

static Caveat caveat_on(const Base *base, CaveatKind kind, const char *name, const char *message) {
    const Config *config = base->options->config;
    const Case *whole = name ? config_owner(config, name) : NULL;
    return (Caveat){kind, name, message, path_name(config->path), whole ? whole->line : 0};
}

Caveat accounting_case_is_gone(Arena *arena, const Base *base, const char *name) {
    const char *why = "it has a baseline, but the config no longer gives such a case; if that is "
                      "intended, `jitgate record` removes the baseline";
    if (base->spec) why = arena_format(arena, "%s gates it, and this change does not", base->spec);
    // The name is in the message, so that no list of cases is cut short before it.
    Caveat caveat =
        caveat_on(base, CAVEAT_DROPPED, name, arena_format(arena, "case %s: %s", name, why));
    caveat.case_name = NULL;
    return caveat;
}

// A canary has no old side, and cannot be one.
static bool is_comparable(const Case *former, const Case *whole) {
    return former && former->is_canary == whole->is_canary;
}

Former accounting_former(const Accounting *accounting, const Task *task) {
    const Former *renamed = map_get(&accounting->renamed, task->one.name);
    if (renamed) return *renamed;
    const Base *base = accounting->base;
    if (base->config == base->options->config) return (Former){task->one.name};
    const Case *whole = config_owner(base->config, task->one.name);
    return (Former){task->one.name, is_comparable(whole, task->whole) ? whole : NULL};
}

static void follow_renames(Arena *arena, const Plan *plan, Accounting *accounting) {
    const Base *base = accounting->base;
    Map before = {0}, after = {0};
    Leftovers gone = {0}, added = {0};
    vec_each (gated, base->gated) map_put(arena, &before, gated->name, gated);
    vec_each (task, plan->listed) {
        if (task->skipped || task->error || map_tally(arena, &after, task->one.name) > 1) continue;
        if (!map_get(&before, task->one.name))
            vec_push(arena, added, leftover_of(arena, task->one.name, task->whole));
    }
    vec_each (gated, base->gated) {
        if (map_get(&after, gated->name)) continue;
        // Benchmarks that the base could not list stand under their case's name, and are an error.
        const Case *heir = config_find(base->options->config, gated->name);
        if (heir && gated->whole && gated->whole->workload.kind->expand) continue;
        vec_push(arena, gone, leftover_of(arena, gated->name, gated->whole));
    }

    // Without a commit there is no change to follow, and a case without a baseline is an error.
    if (!base->spec) added.count = 0;
    const int *partners = pair_leftovers(arena, &gone, &added);
    for (int i = 0; i < gone.count; i++) {
        const Leftover *old = &gone.items[i];
        const Leftover *new = partners[i] == NONE ? NULL : &added.items[partners[i]];
        bool has_other_parameters = new && !strings_equal(&old->values, &new->values);
        if (new) {
            Former former = {old->name, old->whole, has_other_parameters};
            map_put(arena, &accounting->renamed, new->name,
                    arena_copy(arena, &former, sizeof former));
        }
        // Values compile differently, so the next best is no substitute. Neither is a case that
        // this run leaves out.
        bool goes_on = new && !has_other_parameters &&plan_selects(plan, new->name, new->whole);
        if (!goes_on && plan_selects(plan, old->name, old->whole))
            vec_push(arena, accounting->caveats, accounting_case_is_gone(arena, base, old->name));
    }
}

Accounting accounting_of(Arena *arena, const Plan *plan, const Base *base) {
    Accounting accounting = {base};
    if (base->unknown) {
        const char *message = arena_format(
            arena, "%s, so it is not known whether this change weakens the gate", base->unknown);
        vec_push(arena, accounting.caveats, caveat_on(base, CAVEAT_CHANGED, NULL, message));
    }
    follow_renames(arena, plan, &accounting);

    Map compared = {0}; // pairs of whole cases
    const char *file = path_name(base->options->config->path);
    vec_each (task, plan->tasks) {
        const Case *pair[] = {accounting_former(&accounting, task).whole, task->whole};
        if (!pair[0]) pair[0] = config_find(base->config, task->whole->name);
        void **seen = map_place(arena, &compared, pair, sizeof pair);
        if (*seen || !pair[0]) continue;
        *seen = &compared;
        Caveats changes = settings_changes(arena, pair[0], pair[1]);
        vec_each (change, changes) {
            change->file = file;
            vec_push(arena, accounting.caveats, *change);
        }
    }
    return accounting;
}
