#include "difftool/gate/plan.h"

#include "difftool/os/interrupt.h"
#include "difftool/os/parallel.h"

#include <inttypes.h>
#include <pthread.h>
#include <xxhash.h>

Case case_with_overrides(Arena *arena, const Case *whole, const Overrides *overrides) {
    Case changed = *whole;
    changed.workload.jvm_args.capacity = 0; // so that the additions go to a copy
    strings_append(arena, &changed.workload.jvm_args, &overrides->jvm_args);
    if (overrides->timeout_seconds) changed.workload.timeout_seconds = overrides->timeout_seconds;
    changed.measure = (whole->measure || overrides->measure) && !overrides->no_measure;
    return changed;
}

void plan_add(Arena *arena, Plan *plan, const Case *whole, const Overrides *overrides,
              const Jdks *jdks) {
    Case changed = case_with_overrides(arena, whole, overrides);
    Cases expanded = {0};
    vec_each (jdk, *jdks) {
        Task task = {.one = changed, .whole = whole, .jdk = jdk};
        Error error;
        if (jdk_release(jdk) < whole->min_jdk) {
            task.skipped = arena_format(arena, "it needs JDK %d or later", whole->min_jdk);
        } else if (!expanded.count && !case_expand(arena, &changed, jdk, &expanded, &error)) {
            task.error = arena_string(arena, error.message);
            expanded.count = 0;
        }
        if (task.skipped || task.error) vec_push(arena, plan->tasks, task);
        for (int i = 0; !task.skipped && i < expanded.count; i++)
            vec_push(arena, plan->tasks,
                     (Task){.one = expanded.items[i], .whole = whole, .jdk = jdk});
    }
}

static bool is_in_group(const char *name, const char *group) {
    const char *rest = after_prefix(name, group);
    return rest && (!*rest || *rest == '/' || ends_with(group, "/"));
}

static bool selects(const char *selector, const char *name) {
    return is_in_group(name, selector) || wildcard_match(selector, name);
}

// A JMH case's benchmarks are known only once it has been expanded.
static bool may_select(const Strings *selectors, const Case *whole) {
    vec_each (selector, *selectors) {
        if (selects(*selector, whole->name) ||
            (whole->workload.kind->expand &&
             (**selector == '*' || is_in_group(*selector, whole->name))))
            return true;
    }
    return !selectors->count;
}

static bool is_selected(const char *selector, const Task *task) {
    return selects(selector, task->one.name) || selects(selector, task->whole->name) ||
           ((task->error || task->skipped) && is_in_group(selector, task->whole->name));
}

bool plan_add_selected(Arena *arena, Plan *plan, const Config *config, const Strings *names,
                       const Overrides *overrides, const Jdks *jdks, Error *error) {
    vec_each (whole, config->cases) {
        if (may_select(names, whole)) plan_add(arena, plan, whole, overrides, jdks);
    }
    bool *used = NEW_ARRAY(arena, bool, names->count);
    int kept = 0;
    vec_each (task, plan->tasks) {
        bool wanted = !names->count;
        for (int i = 0; i < names->count; i++) {
            if (is_selected(names->items[i], task)) wanted = used[i] = true;
        }
        if (wanted) plan->tasks.items[kept++] = *task;
    }
    plan->tasks.count = kept;
    for (int i = 0; i < names->count; i++) {
        if (!used[i] && !config_case(arena, config, names->items[i], error)) return false;
    }
    return true;
}

static int compare_tasks(const void *left, const void *right) {
    const Task *a = left, *b = right;
    int order = strcmp(a->one.name, b->one.name);
    return order ? order : version_compare(&a->jdk->version, &b->jdk->version);
}

// Dealing in turn spreads a benchmark's heavy neighbours over the shards.
void plan_keep_shard(Arena *arena, Plan *plan) {
    if (!plan->shard.count) return;
    vec_sort(plan->tasks, compare_tasks);
    Text all = text_new(arena);
    int kept = 0;
    for (int i = 0; i < plan->tasks.count; i++) {
        const Task *task = &plan->tasks.items[i];
        text_format(&all, "%s\n%d\n", task->one.name, jdk_release(task->jdk));
        if (task->error || i % plan->shard.count == plan->shard.index - 1)
            plan->tasks.items[kept++] = *task;
    }
    plan->tasks.count = kept;
    plan->shard.plan =
        arena_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(all.data, (size_t)all.length));
}

const char *task_title(Arena *arena, const Task *task) {
    return arena_format(arena, "%s%sJDK %s", task->one.name ? task->one.name : "",
                        task->one.name ? " on " : "", version_name(arena, &task->jdk->version));
}

typedef struct {
    Arena *arena;
    const Plan *plan;
    TaskFunction *function;
    void *context;
    pthread_mutex_t lock;
    int done;
    // Tasks take turns with these. An arena for each task would be mostly spare room, and the more
    // memory a process has, the longer it takes to start a JVM.
    VEC(Arena) idle;
} Runner;

static Arena take_arena(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    Arena arena = runner->idle.count ? runner->idle.items[--runner->idle.count] : (Arena){0};
    pthread_mutex_unlock(&runner->lock);
    return arena;
}

static void run_task(void *context, int index) {
    Runner *runner = context;
    const Plan *plan = runner->plan;
    Arena own = take_arena(runner);
    const char *outcome = runner->function(&own, &plan->tasks.items[index], index, runner->context);
    const char *what =
        arena_format(&own, "%s: %s", task_title(&own, &plan->tasks.items[index]), outcome);
    pthread_mutex_lock(&runner->lock);
    runner->done++;
    if (plan->progress.on_step && !interrupt_pending())
        plan->progress.on_step(runner->done, plan->tasks.count, what);
    vec_push(runner->arena, runner->idle, own);
    pthread_mutex_unlock(&runner->lock);
}

void plan_run(Arena *arena, const Plan *plan, TaskFunction *function, void *context) {
    Runner runner = {.arena = arena,
                     .plan = plan,
                     .function = function,
                     .context = context,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    parallel_for(plan->tasks.count, plan->jobs, run_task, &runner);
    vec_each (own, runner.idle) arena_adopt(arena, own);
}
