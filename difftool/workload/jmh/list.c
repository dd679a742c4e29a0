// Splits a JMH workload into cases: one for each benchmark and combination of parameters, since
// sizes compile differently. JMH itself says what there is, so any version's jar will do.
#include "difftool/workload/jmh/jmh.h"

#include "difftool/os/files.h"
#include "difftool/text/suggest.h"

#include <assert.h>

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

static bool list_benchmarks(Arena *arena, const Workload *workload, const Jdk *jdk,
                            Benchmarks *benchmarks, Error *error) {
    const char *classpath = workload_classpath(arena, workload, workload->path);
    Strings entries = strings_split(arena, classpath, ":");
    bool is_built = false;
    vec_each (entry, entries)
        is_built |= file_exists(ends_with(*entry, "/*") ? path_folder(arena, *entry) : *entry);
    if (!is_built)
        return fail(error,
                    "%s: there is no such jar or folder. Build the benchmarks first, with `mvn "
                    "package` or `gradle jmhJar`.",
                    path_join(arena, workload->root, workload->path));

    const char *include = workload->include ? workload->include : ".*";
    const char *exclude = workload->exclude ? workload->exclude : "^$";
    Command command = workload_command(arena, workload);
    command.purpose = arena_format(arena, "%s: listing its JMH benchmarks", workload->path);
    add_arguments(arena, &command.arguments, jdk->java, "-XX:-UsePerfData",
                  "-XX:TieredStopAtLevel=1", "-cp", classpath, "org.openjdk.jmh.Main", "-lp", "-e",
                  exclude, "--", include);
    const char *output = NULL;
    if (!process_run(arena, &command, &output, error)) return false;

    // Each benchmark has a line with its name, and then an indented one for each parameter.
    const char *list = after_marker(output, "Benchmarks: ");
    Strings lines = strings_split(arena, list ? list : "", "\r\n");
    vec_each (line, lines) {
        if (**line == ' ' && benchmarks->count)
            read_parameter(arena, *line, &vec_last(*benchmarks));
        if (!strchr(*line, ' ')) vec_push(arena, *benchmarks, (Benchmark){.name = *line});
    }
    if (benchmarks->count) return true;
    return fail(error,
                "%s has no benchmark that matches '%s'. List them with `java "
                "-cp %s org.openjdk.jmh.Main -l`.",
                workload->path, include, shell_quoted(arena, workload->path));
}

// "size=10,1000" replaces the values of `size` in each benchmark that has it.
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
    if (strings_contain(&known, name)) return true;
    return fail(error, "none of these benchmarks has a parameter '%s'. %s", name,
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

// Combinations are numbered like an odometer's readings, with the last parameter turning fastest.
static Case combination(Arena *arena, const Case *whole, const Benchmark *benchmark, int index,
                        int count) {
    Case one = *whole;
    one.workload.benchmark = benchmark->name;
    one.workload.parameters = (Strings){0};
    Strings labels = {0};
    vec_each (parameter, benchmark->parameters) {
        count /= parameter->values.count;
        assert(count > 0);
        const char *value = parameter->values.items[index / count % parameter->values.count];
        vec_push(arena, labels, arena_format(arena, "%s=%s", parameter->name, value));
        if (!parameter->is_fixed) vec_push(arena, one.workload.parameters, vec_last(labels));
    }
    // "hashing/com.acme.Hash.murmur/size=10,seed=1"
    one.name = benchmark->name;
    if (whole->name) one.name = arena_format(arena, "%s/%s", whole->name, one.name);
    if (labels.count)
        one.name = arena_format(arena, "%s/%s", one.name, strings_join(arena, &labels, ","));
    return one;
}

bool jmh_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error) {
    Benchmarks benchmarks = {0};
    if (!list_benchmarks(arena, &whole->workload, jdk, &benchmarks, error)) return false;
    vec_each (assignment, whole->workload.parameters) {
        if (!override_parameter(arena, *assignment, &benchmarks, error)) return false;
    }
    // JMH lists a benchmark once for each of its modes, which all run the same code.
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
