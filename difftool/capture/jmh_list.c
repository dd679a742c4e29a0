// Splits a JMH workload into cases: one for each benchmark and combination of parameters, since
// sizes compile differently. JMH itself says what there is, so any version's jar will do.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/text/suggest.h"
#include "normalizer/names.h"

// More combinations than this would take hours; `params` can narrow them.
enum { MAX_COMBINATIONS = 1000 };

typedef struct {
    const char *name;
    Strings values;
    bool is_fixed; // its one default value needs no flag, and may hold a comma
} Parameter;

typedef struct {
    const char *name;
    VEC(Parameter) parameters;
} Benchmark;

typedef VEC(Benchmark) Benchmarks;

bool jmh_is_scaffolding(const char *method) {
    if (strstr(method, "_jmhTest") || strstr(method, "_jmhType")) return true;
    return starts_with(method, "org.openjdk.jmh.") &&
           !starts_with(method, "org.openjdk.jmh.samples.");
}

// `# Threads: 2 threads (1 group; 1x "read", 1x "write" in each group)` names a @Group's methods.
static Strings group_methods(Arena *arena, const char *output) {
    const char *line = after_marker(output, "\n# Threads: ");
    Strings methods = {0};
    if (!line) return methods;
    const char *at = arena_slice(arena, line, line + strcspn(line, "\n"));
    while ((at = after_marker(at, "x \""))) {
        const char *end = at + strcspn(at, "\"");
        vec_push(arena, methods, arena_slice(arena, at, end));
        at = end + (*end != '\0');
    }
    return methods;
}

// JMH hands its fork a line like `inline,com/acme/Outer$Bench.run` for every benchmark method,
// under the class that declares it.
static Strings compiler_hints(const Launch *launch) {
    Strings hints = {0}, files = path_glob(launch->arena, launch->scratch, "jmh*compilecommand");
    vec_each (file, files) {
        Text text;
        Error ignored;
        if (!file_read(launch->arena, *file, &text, &ignored)) continue;
        Strings lines = strings_split(launch->arena, text.data, "\r\n");
        strings_append(launch->arena, &hints, &lines);
    }
    return hints;
}

// JMH names a benchmark with dots throughout, even in a nested class.
static bool is_same_with_dots(const char *a, const char *b) {
    for (; *a && *b; a++, b++) {
        if (*a != *b && !(strchr("./$", *a) && strchr("./$", *b))) return false;
    }
    return *a == *b;
}

static void add_root(Launch *launch, const Strings *hints, const char *class_name,
                     const char *method) {
    Arena *arena = launch->arena;
    const char *dotted = arena_format(arena, "%s.%s", class_name, method);
    // With no hint the method is inherited, and any class on the way down may override it.
    const char *root = arena_format(arena, "*::%s", method);
    vec_each (hint, *hints) {
        const char *target = after_marker(*hint, ",");
        if (!target || !is_same_with_dots(target, dotted)) continue;
        root = arena_format(arena, "%s::%s",
                            name_of_class(arena, target, target + strlen(class_name)), method);
        if (starts_with(*hint, "exclude,")) strings_add_once(arena, &launch->excluded, root);
    }
    strings_add_once(arena, &launch->roots, root);
}

void jmh_find_roots(Launch *launch, const char *output) {
    Arena *arena = launch->arena;
    const char *benchmark = launch->program->workload.benchmark, *dot = strrchr(benchmark, '.');
    const char *class_name = arena_slice(arena, benchmark, dot ? dot : benchmark);
    Strings hints = compiler_hints(launch), methods = group_methods(arena, output);
    if (!methods.count) vec_push(arena, methods, dot ? dot + 1 : benchmark);
    vec_each (method, methods) add_root(launch, &hints, class_name, *method);
}

// `  param "size" = {10, 1000}`
static void read_parameter(Arena *arena, const char *line, Benchmark *benchmark) {
    const char *name = after_marker(line, "param \""), *values = after_marker(line, "\" = {"),
               *end = strrchr(line, '}');
    if (!name || !values || !end || end < values) return;
    Parameter parameter = {.name = arena_slice(arena, name, name + strcspn(name, "\""))};
    for (const char *next; (next = strstr(values, ", ")); values = next + 2)
        vec_push(arena, parameter.values, arena_slice(arena, values, next));
    vec_push(arena, parameter.values, arena_slice(arena, values, end));
    parameter.is_fixed = parameter.values.count == 1;
    vec_push(arena, benchmark->parameters, parameter);
}

static Benchmarks read_list(Arena *arena, const char *output) {
    const char *list = after_marker(output, "Benchmarks: ");
    Strings lines = strings_split(arena, list ? list : "", "\r\n");
    Benchmarks benchmarks = {0};
    vec_each (line, lines) {
        if (**line == ' ' && benchmarks.count) read_parameter(arena, *line, &vec_last(benchmarks));
        // A benchmark is listed once for each of its modes.
        if (!strchr(*line, ' ')) vec_push(arena, benchmarks, (Benchmark){.name = *line});
    }
    return benchmarks;
}

static bool check_classpath(Arena *arena, const Workload *workload, Error *error) {
    Strings entries = strings_split(arena, launch_classpath(arena, workload, workload->jmh), ":");
    vec_each (entry, entries) {
        if (file_exists(ends_with(*entry, "/*") ? path_folder(arena, *entry) : *entry)) return true;
    }
    return fail(error,
                "%s: there is no such jar or folder. Build the benchmarks first, with `mvn "
                "package` or `gradle jmhJar`.",
                path_join(arena, workload->root, workload->jmh));
}

static bool list_benchmarks(Arena *arena, const Workload *workload, const Jdk *jdk,
                            Benchmarks *benchmarks, Error *error) {
    if (!check_classpath(arena, workload, error)) return false;
    Command command = launch_command(
        arena, workload, arena_format(arena, "%s: listing its JMH benchmarks", workload->jmh));
    const char *arguments[] = {jdk->java,
                               "-XX:-UsePerfData",
                               "-XX:TieredStopAtLevel=1",
                               "-cp",
                               launch_classpath(arena, workload, workload->jmh),
                               "org.openjdk.jmh.Main",
                               "-lp",
                               "-e",
                               workload->exclude ? workload->exclude : "^$",
                               "--",
                               workload->include ? workload->include : ".*"};
    command.arguments = (Strings){.items = arguments, .count = COUNT_OF(arguments)};
    const char *output = NULL;
    if (!process_run(arena, &command, &output, error)) return false;
    *benchmarks = read_list(arena, output);
    return benchmarks->count || fail(error,
                                     "%s has no benchmark that matches '%s'. List them with `java "
                                     "-cp %s org.openjdk.jmh.Main -l`.",
                                     workload->jmh, workload->include ? workload->include : ".*",
                                     shell_quoted(arena, workload->jmh));
}

static bool override_parameter(Arena *arena, const char *assignment, Benchmarks *benchmarks,
                               Error *error) {
    const char *values = after_marker(assignment, "=");
    if (!values || !*values)
        return fail(error,
                    "the parameter '%s' has no value. Write it as NAME=VALUE or NAME=VALUE,VALUE.",
                    assignment);
    const char *name = arena_slice(arena, assignment, values - 1);
    Strings known = {0};
    vec_each (benchmark, *benchmarks) {
        vec_each (parameter, benchmark->parameters) {
            strings_add_once(arena, &known, parameter->name);
            if (same(parameter->name, name))
                *parameter = (Parameter){name, strings_split(arena, values, ","), false};
        }
    }
    return strings_contain(&known, name) ||
           fail(error, "none of these benchmarks has a parameter '%s'. %s", name,
                suggest(arena, name, &known));
}

static bool count_combinations(const Benchmark *benchmark, int *count, Error *error) {
    *count = 1;
    vec_each (parameter, benchmark->parameters) {
        vec_each (value, parameter->values) {
            if (!parameter->is_fixed && strchr(*value, ','))
                return fail(error,
                            "%s: the value '%s' of parameter %s has a comma, which JMH's command "
                            "line cannot pass. Choose other values with --param or `params`.",
                            benchmark->name, *value, parameter->name);
        }
        *count *= MIN_OF(parameter->values.count, MAX_COMBINATIONS + 1);
        if (!*count || *count > MAX_COMBINATIONS)
            return fail(error,
                        "%s needs between 1 and %d combinations of parameters. Choose some with "
                        "--param or `params`.",
                        benchmark->name, MAX_COMBINATIONS);
    }
    return true;
}

static Case combination(Arena *arena, const Case *whole, const Benchmark *benchmark, int index,
                        int count) {
    Case one = *whole;
    one.workload.benchmark = benchmark->name;
    one.workload.parameters = (Strings){0};
    Strings labels = {0};
    vec_each (parameter, benchmark->parameters) {
        count /= parameter->values.count;
        vec_push(arena, labels,
                 arena_format(
                     arena, "%s=%s", parameter->name,
                     parameter->values.items[index / MAX_OF(count, 1) % parameter->values.count]));
        if (!parameter->is_fixed) vec_push(arena, one.workload.parameters, vec_last(labels));
    }
    one.name =
        arena_format(arena, "%s%s%s%s%s", whole->name ? whole->name : "", whole->name ? "/" : "",
                     benchmark->name, labels.count ? "/" : "", strings_join(arena, &labels, ","));
    return one;
}

bool case_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error) {
    if (!whole->workload.jmh) {
        vec_push(arena, *cases, *whole);
        return true;
    }
    Benchmarks benchmarks;
    if (!list_benchmarks(arena, &whole->workload, jdk, &benchmarks, error)) return false;
    vec_each (assignment, whole->workload.parameters) {
        if (!override_parameter(arena, *assignment, &benchmarks, error)) return false;
    }
    Map seen = {0};
    vec_each (benchmark, benchmarks) {
        int count = 0;
        if (!count_combinations(benchmark, &count, error)) return false;
        for (int index = 0; index < count; index++) {
            Case one = combination(arena, whole, benchmark, index, count);
            if (!map_get(&seen, one.name)) vec_push(arena, *cases, one);
            map_put(arena, &seen, one.name, &seen);
        }
    }
    return true;
}
