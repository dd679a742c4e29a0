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
    Cases expanded = {0}; // once, by the first JDK that can
    vec_each (jdk, *jdks) {
        Task task = {.one = changed, .whole = whole, .jdk = jdk};
        Error error;
        if (jdk_release(jdk) < whole->min_jdk) {
            task.skipped = arena_format(arena, "it needs JDK %d or later", whole->min_jdk);
        } else if (!expanded.count && !case_expand(arena, &changed, jdk, &expanded, &error)) {
            task.error = arena_string(arena, error.message);
            expanded.count = 0;
        }
        if (task.skipped || task.error) {
            vec_push(arena, plan->tasks, task);
            continue;
        }
        vec_each (one, expanded) vec_push(arena, plan->tasks, (Task){*one, whole, jdk});
    }
}

// "maps/relu" is in the group "maps", and so is "maps" itself.
static bool is_in_group(const char *name, const char *group) {
    const char *rest = after_prefix(name, group);
    return rest && (!*rest || *rest == '/' || ends_with(group, "/"));
}

static bool selects(const char *selector, const char *name) {
    return is_in_group(name, selector) || wildcard_match(selector, name);
}

// What a case expands to is not known yet, and finding out starts a JVM.
static bool may_select(const Strings *selectors, const Case *whole) {
    vec_each (selector, *selectors) {
        if (selects(*selector, whole->name)) return true;
        bool may_name_a_part = **selector == '*' || is_in_group(*selector, whole->name);
        if (whole->workload.kind->expand && may_name_a_part) return true;
    }
    return !selectors->count;
}

static bool is_selected(const char *selector, const Task *task) {
    if (selects(selector, task->one.name) || selects(selector, task->whole->name)) return true;
    // A case that was not expanded stands for any of its parts.
    return (task->error || task->skipped) && is_in_group(selector, task->whole->name);
}

bool plan_selects(const Plan *plan, const char *name, const Case *whole) {
    vec_each (selector, plan->selectors) {
        if (selects(*selector, name) || (whole && selects(*selector, whole->name))) return true;
    }
    return !plan->selectors.count;
}

bool plan_add_selected(Arena *arena, Plan *plan, const Config *config, const Strings *names,
                       const Overrides *overrides, const Jdks *jdks, Error *error) {
    vec_each (whole, config->cases) {
        if (may_select(names, whole)) plan_add(arena, plan, whole, overrides, jdks);
    }
    plan->selectors = *names;
    vec_each (task, plan->tasks) vec_push(arena, plan->listed, *task);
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
    // config_case() words the error for a name that selects nothing.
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
        // Every shard reports a case that could not be expanded, since its parts might be in any.
        if (task->error || i % plan->shard.count == plan->shard.index - 1)
            plan->tasks.items[kept++] = *task;
    }
    plan->tasks.count = kept;
    plan->shard.plan =
        arena_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(all.data, (size_t)all.length));
}

const char *task_title(Arena *arena, const Task *task) {
    const char *jdk = arena_format(arena, "JDK %s", version_name(arena, &task->jdk->version));
    return task->one.name ? arena_format(arena, "%s on %s", task->one.name, jdk) : jdk;
}

typedef struct {
    Arena *arena;
    const Plan *plan;
    TaskFunction *function;
    void *context;
    pthread_mutex_t lock; // over `arena` and what follows
    int done;
    // Tasks take turns with these. An arena for each task would be mostly spare room, and the more
    // memory a process has, the longer it takes to start a JVM.
    VEC(Arena) idle;
} Runner;

static void run_task(void *context, int index) {
    Runner *runner = context;
    const Plan *plan = runner->plan;
    const Task *task = &plan->tasks.items[index];
    pthread_mutex_lock(&runner->lock);
    Arena own = runner->idle.count ? runner->idle.items[--runner->idle.count] : (Arena){0};
    pthread_mutex_unlock(&runner->lock);

    const char *outcome = runner->function(&own, task, index, runner->context);
    const char *what = arena_format(&own, "%s: %s", task_title(&own, task), outcome);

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
