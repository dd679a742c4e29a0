// Reports with the same plan are the shards of one run. Several runs may be merged at once, as
// when a CI matrix has both JDKs and shards, and each must then be whole.
#include "difftool/gate/gate.h"

// Each shard of the run that `shard`, from the file `path`, belongs to must be there once.
static bool check_run_is_whole(const Report *reports, const Strings *paths, const Shard *shard,
                               const char *path, Error *error) {
    for (int index = 1; index <= shard->count; index++) {
        const char *holder = NULL;
        for (int i = 0; i < paths->count; i++) {
            const Shard *other = &reports[i].shard;
            bool is_same_run = other->count == shard->count && same(other->plan, shard->plan);
            if (!is_same_run || other->index != index) continue;
            if (holder)
                return fail(error,
                            "shard %d/%d is repeated, in %s and %s. Give each shard's report once.",
                            index, shard->count, holder, paths->items[i]);
            holder = paths->items[i];
        }
        if (!holder)
            return fail(error,
                        "shard %d/%d of the run in %s is missing. Give every shard's report; all "
                        "must come from the same cases, JDK releases and shard count.",
                        index, shard->count, path);
    }
    return true;
}

static const char *or_empty(const char *text) { return text ? text : ""; }

// By name and then by JDK, so that the order does not depend on how the cases were dealt.
static int compare_cases(const void *left, const void *right) {
    const CaseReport *a = left, *b = right;
    int order = strcmp(or_empty(a->name), or_empty(b->name));
    if (order) return order;
    Version first, second;
    version_parse(or_empty(a->jdk), false, &first);
    version_parse(or_empty(b->jdk), false, &second);
    return version_compare(&first, &second);
}

bool gate_merge(Arena *arena, const Report *reports, const Strings *paths, Report *merged,
                Error *error) {
    *merged = (Report){0};
    // A run that failed before it had a plan does not know which shard it is. Its own error says
    // more than that a shard is missing.
    bool has_failed_run = false;
    for (int i = 0; i < paths->count; i++)
        has_failed_run |= reports[i].errors.count && !reports[i].cases.count;
    Map holders = {0}; // the file that each case came from
    for (int i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!has_failed_run && !check_run_is_whole(reports, paths, &reports[i].shard, path, error))
            return false;
        vec_each (entry, reports[i].cases) {
            // A report that is no shard has no number, so only its cases show that it is repeated.
            const char *key =
                arena_format(arena, "%s\n%s\n%s\n%s", or_empty(entry->name), or_empty(entry->jdk),
                             or_empty(entry->profile), or_empty(entry->new));
            const char *holder = map_get(&holders, key);
            if (holder && !reports[i].shard.count && !entry->skipped)
                return fail(error, "%s repeats a case that %s has too. Give each report once.",
                            path, holder);
            map_put(arena, &holders, key, arena_string(arena, path));
            vec_push(arena, merged->cases, *entry);
        }
        vec_each (note, reports[i].notes) strings_add_once(arena, &merged->notes, *note);
        strings_append(arena, &merged->errors, &reports[i].errors);
        caveats_merge(arena, &merged->caveats, &reports[i].caveats);
    }
    vec_sort(merged->cases, compare_cases);
    return true;
}
