#include "difftool/gate/base.h"

#include "difftool/config/neighbours.h"
#include "difftool/os/files.h"

bool base_can_be_timed(const CheckOptions *options) {
    return options->base && options->config->build.count;
}

static void read_config(Arena *arena, Base *base) {
    const char *name = path_name(base->options->config->path);
    Revision *revision = base->baselines.revision;
    if (!revision_has(revision, name)) {
        base->unknown = arena_format(arena, "%s has no %s here", base->spec, name);
        return;
    }
    Config *config = NEW(arena, Config);
    Text contents;
    Error error;
    const char *title = arena_format(arena, "%s:%s", base->spec, name);
    if (revision_read(arena, revision, name, &contents, &error) &&
        config_parse(arena, title, &contents, config, &error)) {
        base->config = config;
    } else {
        base->unknown = arena_format(arena, "the base's config cannot be read (%s)", error.message);
    }
}

static bool is_run(const Base *base, const Plan *plan) {
    const CheckOptions *options = base->options;
    if (!plan->tasks.count) return false;
    if (options->against) return true;
    if (!base_can_be_timed(options) || options->overrides.no_measure) return false;
    vec_each (task, plan->tasks) {
        // A change that stops timing a case is still timed once.
        const Case *former = config_find(base->config, task->whole->name);
        if (task->one.measure || (former && former->measure)) return true;
    }
    return false;
}

// The base's cases that the plan has to account for: those that it runs, and those that are gone.
static Map concerned_cases(Arena *arena, const Base *base, const Plan *plan) {
    Map jdks = {0}; // for each case, one that can list its benchmarks
    vec_each (task, plan->listed) {
        if (task->skipped || task->error || map_get(&jdks, task->whole->name)) continue;
        map_put(arena, &jdks, task->whole->name, (void *)task->jdk);
    }
    vec_each (whole, base->config->cases) {
        if (!config_find(base->options->config, whole->name))
            map_put(arena, &jdks, whole->name, (void *)plan->listed.items[0].jdk);
    }
    return jdks;
}

// Returns the tasks that a case has in the commit.
static Plan add_tasks(Arena *arena, Base *base, const Case *whole, Jdk *jdk) {
    Plan expanded = {.cache = base->cache};
    Case *moved = NEW(arena, Case);
    if (!jdk || !checkout_case(arena, &base->checkout, whole, moved)) return expanded;
    moved->min_jdk = 0;
    plan_add(arena, &expanded, moved, &base->options->overrides, &(Jdks){jdk, 1});
    vec_each (task, expanded.tasks) map_put(arena, &base->tasks, task->one.name, task);
    return expanded;
}

static void list_by_running(Arena *arena, Base *base, const Map *concerned) {
    vec_each (whole, base->config->cases) {
        Plan expanded = add_tasks(arena, base, whole, map_get(concerned, whole->name));
        if (!base->options->against) continue;
        vec_each (task, expanded.tasks)
            vec_push(arena, base->gated, (Gated){task->one.name, whole});
    }
    // A new case may be of a file that the commit has too.
    vec_each (whole, base->options->config->cases) {
        if (!config_find(base->config, whole->name))
            add_tasks(arena, base, whole, map_get(concerned, whole->name));
    }
}

static void list_by_baselines(Arena *arena, Base *base, const Map *concerned) {
    const Config *current = base->options->config;
    Strings names = baselines_cases(arena, &base->baselines), orphans = {0};
    Map recorded = {0};
    vec_each (name, names) {
        const Case *whole = config_owner(base->config, *name);
        if (!whole) vec_push(arena, orphans, *name);
        if (!whole || !map_get(concerned, whole->name)) continue;
        vec_push(arena, base->gated, (Gated){*name, whole});
        map_put(arena, &recorded, whole->name, &recorded);
    }

    // The base's own config says what it gated, which includes canaries and cases that have only
    // expectations. Without it, a baseline is all that shows that there once was a case.
    if (base->config != current) {
        vec_each (whole, base->config->cases) {
            if (!map_get(&recorded, whole->name) && !config_find(current, whole->name))
                vec_push(arena, base->gated, (Gated){whole->name, whole});
        }
    } else if (orphans.count) {
        Neighbours neighbours = config_neighbours(arena, current);
        vec_each (name, orphans) {
            if (!neighbours_own(&neighbours, *name)) vec_push(arena, base->gated, (Gated){*name});
        }
    }
}

// Baselines that exist and cannot be seen must not pass for none.
static bool require_baselines_in_sight(Arena *arena, const Base *base, Error *error) {
    Revision *revision = base->baselines.revision;
    if (revision && revision_has(revision, BASELINES_FOLDER) &&
        !revision_list(arena, revision, BASELINES_FOLDER).count)
        return fail(error,
                    "%s has a submodule or a link in place of the folder " BASELINES_FOLDER
                    ", and --base reads neither. Commit the files themselves, or use --against.",
                    base->spec);
    return work_tree_require_whole(arena, base->options->config->root, BASELINES_FOLDER, error);
}

bool base_open(Arena *arena, Base *base, const Plan *plan, const CheckOptions *options,
               Error *error) {
    const Config *config = options->config;
    *base =
        (Base){options, options->base ? options->base : options->against, {config->root}, config};
    base->cache = plan->cache;
    if (base->spec) {
        base->baselines.revision = revision_open(arena, config->root, base->spec, error);
        if (!base->baselines.revision) return false;
        read_config(arena, base);
    }
    if (!options->against && !require_baselines_in_sight(arena, base, error)) return false;

    bool is_built = false;
    if (is_run(base, plan)) {
        if (plan->progress.on_step)
            plan->progress.on_step(0, plan->tasks.count,
                                   arena_format(arena, "building %s", base->spec));
        is_built = checkout_open(arena, &base->checkout, base->baselines.revision, config->root,
                                 path_name(config->path), &config->build, false,
                                 plan->tasks.items[0].jdk, error);
        if (!is_built && options->against) return false;
        if (!is_built) base->build_failure = arena_string(arena, error->message);
        if (is_built) cache_add_checkout(plan->cache, base->checkout.scratch);
    }
    // A config that is a link can be read only in the checkout.
    if (is_built && base->checkout.has_config) {
        base->config = &base->checkout.config;
        base->unknown = NULL;
    }

    Map concerned = concerned_cases(arena, base, plan);
    if (is_built) list_by_running(arena, base, &concerned);
    if (!options->against) list_by_baselines(arena, base, &concerned);
    return true;
}

void base_close(Base *base) {
    checkout_close(&base->checkout);
    revision_close(base->baselines.revision);
}
