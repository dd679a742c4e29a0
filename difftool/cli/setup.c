#include "difftool/cli/setup.h"

#include "difftool/cli/output.h"
#include "difftool/heat/heat.h"
#include "difftool/os/files.h"
#include "difftool/os/platform.h"
#include "difftool/store/input.h"
#include "difftool/text/suggest.h"

bool setup_jdks(Arena *arena, const Arguments *arguments, Jdks *jdks, Error *error) {
    const Strings *specs = &arguments->values[OPTION_JDK];
    *jdks = (Jdks){0};
    for (int i = 0; i < MAX_OF(specs->count, 1); i++) {
        Jdk jdk;
        if (!jdk_resolve(arena, specs->count ? specs->items[i] : NULL, &jdk, error)) return false;
        vec_push(arena, *jdks, jdk);
    }
    return true;
}

bool setup_overrides(const Arguments *arguments, Overrides *overrides, Error *error) {
    *overrides = (Overrides){.jvm_args = arguments->values[OPTION_JVM_ARG],
                             .measure = option_value(arguments, OPTION_MEASURE),
                             .no_measure = option_value(arguments, OPTION_NO_MEASURE)};
    if (overrides->measure && overrides->no_measure)
        return fail(error, "give --measure or --no-measure, not both.");
    return option_number(arguments, OPTION_TIMEOUT, &overrides->timeout_seconds, error);
}

static bool parse_shard(const char *text, Shard *shard, Error *error) {
    const char *slash = scan_int(text, &shard->index);
    bool is_fraction = slash && *slash == '/' && parse_int(slash + 1, &shard->count);
    if (is_fraction && shard->index >= 1 && shard->index <= shard->count) return true;
    return fail(error, "--shard takes I/N with I from 1 to N, such as 2/4, not '%s'.", text);
}

bool setup_plan(Arena *arena, const Arguments *arguments, Plan *plan, Error *error) {
    *plan = (Plan){.jobs = platform_processors(), .progress = output_progress(arguments)};
    if (concerns(option_table[OPTION_CACHE].commands, arguments->command))
        plan->cache = cache_open(arena, option_value(arguments, OPTION_CACHE));
    const char *shard = option_value(arguments, OPTION_SHARD);
    if (!option_number(arguments, OPTION_JOBS, &plan->jobs, error)) return false;
    return !shard || parse_shard(shard, &plan->shard, error);
}

bool setup_cases(Arena *arena, const Arguments *arguments, Config *config, Plan *plan,
                 Error *error) {
    Jdks jdks;
    Overrides overrides;
    if (!setup_plan(arena, arguments, plan, error)) return false;
    if (!setup_overrides(arguments, &overrides, error)) return false;
    if (!config_load(arena, option_value(arguments, OPTION_CONFIG), config, error)) return false;
    if (!setup_jdks(arena, arguments, &jdks, error)) return false;
    if (!plan_add_selected(arena, plan, config, &arguments->operands, &overrides, &jdks, error))
        return false;
    plan_read_costs(plan, config->root);
    plan_keep_shard(arena, plan);
    return true;
}

Workload workload_given(const Arguments *arguments) {
    const char *operand = arguments->operands.count == 1 ? arguments->operands.items[0] : NULL;
    Workload found = {0};
    each_workload_kind (kind) {
        // Beside a kind's option the operand is a regex, even one that ends in ".java".
        for (OptionId option = 0; option < OPTION_COUNT; option++) {
            const char *path = option_value(arguments, option);
            if (path && same(option_name(option), kind->option))
                return (Workload){kind, ".", path, .include = operand};
        }
        if (kind->suffix && operand && ends_with(operand, kind->suffix))
            found = (Workload){kind, ".", operand};
        if (same(kind->option, "") && arguments->has_command_line)
            found = (Workload){kind, ".", .command = arguments->command_line};
    }
    return found;
}

bool has_workload(const Arguments *arguments) {
    return workload_given(arguments).kind || option_value(arguments, OPTION_CASE);
}

void setup_sole_case(Arena *arena, Arguments *arguments) {
    // `matrix` takes every case, and a `diff` without JDKs or class paths lacks its two INPUTs.
    if (!concerns(WITH_WORKLOAD & ~IN(MATRIX), arguments->command)) return;
    if (arguments->command == COMMAND_DIFF && !option_value(arguments, OPTION_JDK) &&
        !option_value(arguments, OPTION_CLASSPATH))
        return;
    if (arguments->operands.count || has_workload(arguments)) return;
    Config config;
    Error ignored; // the command will ask for a workload
    if (config_load(arena, option_value(arguments, OPTION_CONFIG), &config, &ignored) &&
        config.cases.count == 1)
        vec_push(arena, arguments->values[OPTION_CASE], config.cases.items[0].name);
}

bool refuse_workload_options(const Arguments *arguments, Error *error) {
    static const OptionId workload_options[] = {OPTION_JDK,       OPTION_JVM_ARG,  OPTION_PARAM,
                                                OPTION_CLASSPATH, OPTION_ENCODING, OPTION_TIMEOUT,
                                                OPTION_CACHE};
    for (int i = 0; i < COUNT_OF(workload_options); i++) {
        if (option_value(arguments, workload_options[i]))
            return fail(error,
                        "--%s goes with a workload (File.java, --jmh, --case or -- COMMAND), and "
                        "there is none. Remove it, or give one.",
                        option_name(workload_options[i]));
    }
    return true;
}

// "hashing/com.acme.Hash.murmur" is a benchmark of the case "hashing".
static bool read_config_case(Arena *arena, const Arguments *arguments, Config *config, Case *whole,
                             Error *error) {
    const char *name = option_value(arguments, OPTION_CASE);
    if (!config_load(arena, option_value(arguments, OPTION_CONFIG), config, error)) return false;
    const Case *found = config_owner(config, name);
    if (!found) found = config_case(arena, config, name, error);
    if (found) *whole = *found;
    return found;
}

// An option that stands for a key of jitgate.yml goes with the same kind of workload.
static bool check_option_suits(const Arguments *arguments, OptionId option, const char *key,
                               const Workload *workload, Error *error) {
    if (!option_value(arguments, option) || case_key_find(workload->kind->keys, key)) return true;
    return fail(error, "--%s goes only with %s. Remove it.", option_name(option),
                workload_kind_of_key(key)->title);
}

// A case's paths start at its jitgate.yml, and those on the command line where the user stands.
static const char *from_here(Arena *arena, const Workload *workload, const char *class_path) {
    if (same(workload->root, ".")) return class_path;
    Strings entries = strings_split(arena, class_path, ":");
    vec_each (entry, entries) *entry = path_absolute(arena, *entry);
    return strings_join(arena, &entries, ":");
}

bool setup_workload(Arena *arena, const Arguments *arguments, Config *config, Case *whole,
                    Error *error) {
    Overrides overrides;
    if (!setup_overrides(arguments, &overrides, error)) return false;
    *config = (Config){0};
    *whole = (Case){.workload = workload_given(arguments), .policy = policy_default()};
    Workload *workload = &whole->workload;
    bool is_case = option_value(arguments, OPTION_CASE);
    bool has_stray_operand = arguments->operands.count > (workload->path ? 1 : 0);
    bool has_stray_command = arguments->has_command_line && !workload->command.count;
    if (is_case == (workload->kind != NULL) || has_stray_operand || has_stray_command) {
        misuse(arguments, error,
               "give one workload: File.java, --jmh JAR_OR_CLASSPATH [REGEX], --case NAME, or -- "
               "COMMAND ARG...");
        return false;
    }
    if (is_case && !read_config_case(arena, arguments, config, whole, error)) return false;

    *whole = case_with_overrides(arena, whole, &overrides);
    if (!check_option_suits(arguments, OPTION_PARAM, "params", workload, error)) return false;
    if (option_value(arguments, OPTION_CLASSPATH) && !workload->kind->classpath)
        return fail(error,
                    "--classpath goes only with File.java or JMH benchmarks, since a command "
                    "has its own. Remove it; `jitgate check --against REV` compares two builds.");
    if (!check_option_suits(arguments, OPTION_ENCODING, "encoding", workload, error)) return false;
    if (option_value(arguments, OPTION_ENCODING))
        workload->encoding = option_value(arguments, OPTION_ENCODING);
    if (option_value(arguments, OPTION_METHOD))
        workload->methods = arguments->values[OPTION_METHOD];
    if (option_value(arguments, OPTION_CLASSPATH))
        workload->classpath = from_here(arena, workload, option_value(arguments, OPTION_CLASSPATH));
    strings_append(arena, &workload->parameters, &arguments->values[OPTION_PARAM]);
    return true;
}

bool setup_workload_plan(Arena *arena, const Arguments *arguments, const Jdks *jdks, Plan *plan,
                         Error *error) {
    // A config of this one case, from which --case can still select a benchmark.
    Config config, only = {.cases = {NEW(arena, Case), 1, 1}};
    if (!setup_plan(arena, arguments, plan, error) ||
        !setup_workload(arena, arguments, &config, only.cases.items, error))
        return false;
    only.path = config.path;
    if (!plan_add_selected(arena, plan, &only, &arguments->values[OPTION_CASE], &(Overrides){0},
                           jdks, error))
        return false;
    // "1 of 1" is no news.
    if (plan->tasks.count == 1) plan->progress.on_step = NULL;
    vec_each (task, plan->tasks) {
        if (task->error) return fail(error, "%s", task->error);
        if (task->skipped)
            return fail(error, "%s cannot run: %s. Choose another with --jdk.",
                        task_title(arena, task), task->skipped);
    }
    return true;
}

typedef struct {
    Snapshot *snapshot;
    const char *error;
    bool is_sampled;
} Captured;

static TaskOutcome capture_task(Arena *arena, const Task *task, int index, void *context) {
    Captured *result = (Captured *)context + index;
    Error error;
    const Workload *workload = &task->one.workload;
    Program *program = program_prepare(arena, workload, task->jdk, &error);
    if (program && result->is_sampled) {
        result->snapshot = heat_capture(arena, program, task->jdk, NULL, &error);
        if (result->snapshot) heat_choose_hottest(result->snapshot, workload->methods.count > 0);
    } else if (program) {
        result->snapshot = capture_run(arena, program, task->jdk, NULL, &error);
    }
    program_release(program);
    if (!result->snapshot) {
        result->error = arena_string(arena, error.message);
        return (TaskOutcome){"failed"};
    }
    result->snapshot->case_name = task->one.name;
    return (TaskOutcome){"captured"};
}

bool capture_workload(Arena *arena, const Arguments *arguments, Snapshots *snapshots,
                      Error *error) {
    Jdks jdks;
    Plan plan;
    if (arguments->values[OPTION_JDK].count > 1)
        return fail(error,
                    "this command runs on one JDK, and --jdk is given %d times. To compare two, "
                    "use `jitgate diff`.",
                    arguments->values[OPTION_JDK].count);
    if (!setup_jdks(arena, arguments, &jdks, error) ||
        !setup_workload_plan(arena, arguments, &jdks, &plan, error))
        return false;
    Captured *results = NEW_ARRAY(arena, Captured, plan.tasks.count);
    for (int i = 0; i < plan.tasks.count; i++)
        results[i].is_sampled = option_value(arguments, OPTION_MEASURE);
    plan_run(arena, &plan, capture_task, results);
    bool has_any = false; // code, samples, or a gap that the user will want explained
    for (const Captured *result = results; result < results + plan.tasks.count; result++) {
        if (!result->snapshot) return fail(error, "%s", result->error);
        vec_push(arena, *snapshots, result->snapshot);
        has_any |= result->snapshot->entries.count || result->is_sampled;
        vec_each (gap, result->snapshot->gaps) has_any |= gap->named || gap->refused;
    }
    const Workload *workload = &plan.tasks.items[0].one.workload;
    if (!has_any)
        return fail(error,
                    "%s: no method reached C2, so there is no code to look at. Call the code some "
                    "20,000 times, or name it with --method to learn why.",
                    workload->kind->needs_build ? "the workload" : workload->path);
    return require_patterns(arena, arguments, snapshots, error);
}

bool require_patterns(Arena *arena, const Arguments *arguments, const Snapshots *snapshots,
                      Error *error) {
    vec_each (pattern, arguments->values[OPTION_METHOD]) {
        Strings names = {0}, origins = {0};
        bool is_known = false;
        vec_each (snapshot, *snapshots) is_known |= snapshot_knows(*snapshot, *pattern);
        if (is_known) continue;
        vec_each (snapshot, *snapshots) {
            strings_add_once(arena, &origins, (*snapshot)->origin);
            vec_each (entry, (*snapshot)->entries) vec_push(arena, names, entry->body->name);
            vec_each (gap, (*snapshot)->gaps) vec_push(arena, names, gap->name);
        }
        return fail(error, "%s: the pattern '%s' matches no method there. %s",
                    strings_join(arena, &origins, " and "), *pattern,
                    suggest_method(arena, *pattern, &names));
    }
    return true;
}

bool load_chosen(Arena *arena, const Arguments *arguments, const char *input, Snapshots *snapshots,
                 Error *error) {
    const Strings *patterns = &arguments->values[OPTION_METHOD];
    if (!refuse_workload_options(arguments, error)) return false;
    bool every_body = option_value(arguments, OPTION_ALL_BODIES);
    return input_outline(arena, input, patterns, every_body, snapshots, error) &&
           require_patterns(arena, arguments, snapshots, error);
}

bool require_code(Arena *arena, const Snapshots *snapshots, Error *error) {
    bool has_code = false;
    vec_each (snapshot, *snapshots) {
        vec_each (gap, (*snapshot)->gaps) {
            if (gap->named)
                return fail(error, "%s: %s is not compiled by C2: %s. %s", (*snapshot)->origin,
                            gap->name, gap->reason, gap_fix(gap));
        }
        has_code |= snapshot_chosen(arena, *snapshot).count > 0;
    }
    if (has_code) return true;
    return fail(error,
                "%s: it has no chosen method with C2 code. Capture a workload that "
                "calls the code some 20,000 times.",
                snapshots->items[0]->origin);
}
