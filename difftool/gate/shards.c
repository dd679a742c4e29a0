// What each task of a plan costs, and the split into shards that cost alike.
#include "difftool/gate/plan.h"

#include "difftool/store/baselines.h"

#include <inttypes.h>
#include <xxhash.h>

void plan_read_costs(Plan *plan, const char *root) {
    vec_each (task, plan->tasks) {
        if (task->skipped || task->error) continue;
        task->seconds =
            baseline_seconds(&(Baselines){root}, jdk_release(task->jdk), task->one.name);
    }
}

double plan_usual_seconds(const Plan *plan) {
    double sum = 0;
    int known = 0;
    vec_each (task, plan->tasks) {
        sum += task->seconds;
        known += task->seconds > 0;
    }
    return known ? sum / known : 1;
}

static int compare_names(const void *left, const void *right) {
    const Task *a = left, *b = right;
    int order = strcmp(a->one.name, b->one.name);
    return order ? order : version_compare(&a->jdk->version, &b->jdk->version);
}

static int compare_costs(const void *left, const void *right) {
    const Task *a = left, *b = right;
    int order = (a->seconds < b->seconds) - (a->seconds > b->seconds);
    return order ? order : compare_names(a, b);
}

// The costliest first, each to the shard that has least so far. Tasks of one cost are so dealt in
// turn, which spreads the neighbours that one edit will have to run.
void plan_keep_shard(Arena *arena, Plan *plan) {
    if (!plan->shard.count) return;
    vec_sort(plan->tasks, compare_names);
    double usual = plan_usual_seconds(plan);
    vec_each (task, plan->tasks) {
        if (task->seconds <= 0) task->seconds = usual;
    }
    vec_sort(plan->tasks, compare_costs);

    int shards = MIN_OF(plan->shard.count, plan->tasks.count), kept = 0;
    double *loads = NEW_ARRAY(arena, double, shards);
    Text all = text_new(arena);
    for (int i = 0; i < plan->tasks.count; i++) {
        const Task *task = &plan->tasks.items[i];
        int lightest = 0;
        for (int shard = 1; shard < shards; shard++) {
            if (loads[shard] < loads[lightest]) lightest = shard;
        }
        loads[lightest] += task->seconds;
        text_format(&all, "%s\n%d %d\n", task->one.name, jdk_release(task->jdk), lightest);
        // Every shard reports a case that could not be expanded, since its parts might be in any.
        if (task->error || lightest == plan->shard.index - 1) plan->tasks.items[kept++] = *task;
    }
    plan->tasks.count = kept;
    vec_sort(plan->tasks, compare_names);
    plan->shard.plan =
        arena_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(all.data, (size_t)all.length));
}
