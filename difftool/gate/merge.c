// Reports with the same plan are the shards of one run. Several runs may be merged at once, as
// when a CI matrix has both JDKs and shards, and each must then be whole.
#include "difftool/gate/gate.h"

static bool is_same_run(const Report *a, const Report *b) {
    return a->shard.count == b->shard.count && same(a->shard.plan, b->shard.plan);
}

static bool check_run_is_whole(const Report *reports, const Strings *paths, int member,
                               Error *error) {
    const Shard *shard = &reports[member].shard;
    for (int index = 1; index <= shard->count; index++) {
        const char *holder = NULL;
        for (int i = 0; i < paths->count; i++) {
            if (!is_same_run(&reports[i], &reports[member]) || reports[i].shard.index != index)
                continue;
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
                        index, shard->count, paths->items[member]);
    }
    return true;
}

static int compare_cases(const void *left, const void *right) {
    const CaseReport *a = left, *b = right;
    int order = strcmp(a->name ? a->name : "", b->name ? b->name : "");
    Version first, second;
    version_parse(a->jdk ? a->jdk : "", false, &first);
    version_parse(b->jdk ? b->jdk : "", false, &second);
    return order ? order : version_compare(&first, &second);
}

bool gate_merge(Arena *arena, const Report *reports, const Strings *paths, Report *merged,
                Error *error) {
    *merged = (Report){0};
    Map holders = {0};
    for (int i = 0; i < paths->count; i++) {
        if (!check_run_is_whole(reports, paths, i, error)) return false;
        vec_each (entry, reports[i].cases) {
            const char *key =
                arena_format(arena, "%s\n%s\n%s\n%s", entry->name ? entry->name : "",
                             entry->jdk ? entry->jdk : "", entry->profile ? entry->profile : "",
                             entry->new ? entry->new : "");
            const char *holder = map_get(&holders, key);
            if (holder && !reports[i].shard.count && !entry->skipped)
                return fail(error, "%s repeats a case that %s has too. Give each report once.",
                            paths->items[i], holder);
            map_put(arena, &holders, key, arena_string(arena, paths->items[i]));
            vec_push(arena, merged->cases, *entry);
        }
        vec_each (note, reports[i].notes) strings_add_once(arena, &merged->notes, *note);
        strings_append(arena, &merged->errors, &reports[i].errors);
    }
    vec_sort(merged->cases, compare_cases);
    return true;
}
