#include "difftool/gate/plan.h"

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
        } else if (!expanded.count &&
                   !cache_expand(arena, plan->cache, &changed, jdk, &expanded, &error)) {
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

const char *task_title(Arena *arena, const Task *task) {
    const char *jdk = arena_format(arena, "JDK %s", version_name(arena, &task->jdk->version));
    return task->one.name ? arena_format(arena, "%s on %s", task->one.name, jdk) : jdk;
}
