// Splits a JMH workload into cases: one for each benchmark and combination of parameters, since
// sizes compile differently. JMH's API says what there is, so any version's jar will do.
#include "difftool/workload/jmh/jmh.h"

#include "difftool/os/files.h"
#include "difftool/text/suggest.h"

#include <assert.h>
#include <jansson.h>

// More combinations than this would take hours; `params` can narrow them.
enum { MAX_COMBINATIONS = 1000 };

typedef struct {
    const char *name;
    Strings values;
} Parameter;

typedef struct {
    const char *name;
    VEC(Parameter) parameters;
} Benchmark;

typedef VEC(Benchmark) Benchmarks;

// Harness.java writes a word for each benchmark, parameter and value, in that nesting.
static void read_benchmarks(Arena *arena, const Text *listing, Benchmarks *benchmarks) {
    Strings words = text_words(arena, listing);
    vec_each (word, words) {
        const char *text = after_marker(*word, " ");
        if (starts_with(*word, "benchmark ")) {
            vec_push(arena, *benchmarks, (Benchmark){.name = text});
            continue;
        }
        assert(benchmarks->count);
        Benchmark *benchmark = &vec_last(*benchmarks);
        if (starts_with(*word, "parameter ")) {
            vec_push(arena, benchmark->parameters, (Parameter){.name = text});
            continue;
        }
        assert(benchmark->parameters.count);
        vec_push(arena, vec_last(benchmark->parameters).values, text);
    }
}

static bool ask_harness(const Launch *launch, const char *include, Text *words, Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    Strings request = {0};
    add_arguments(arena, &request, include, workload->exclude ? workload->exclude : "^$");
    Command command = workload_command(arena, workload);
    command.purpose = arena_format(arena, "%s: listing its JMH benchmarks", workload->path);
    if (!jmh_harness_command(launch, &request, &command, error)) return false;
    const char *result = path_join(arena, launch->scratch, "benchmarks");
    add_arguments(arena, &command.arguments, "list", result);
    return jmh_run_tool(arena, workload, &command, error) && file_read(arena, result, words, error);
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
    const Launch launch = {.arena = arena,
                           .program = &(Program){.workload = *workload},
                           .jdk = jdk,
                           .scratch = scratch_make(arena, error)};
    Text words;
    bool is_listed = launch.scratch && ask_harness(&launch, include, &words, error);
    scratch_remove(launch.scratch);
    if (!is_listed) return false;
    read_benchmarks(arena, &words, benchmarks);
    if (benchmarks->count) return true;
    return fail(error,
                "%s has no benchmark that matches '%s'. List them with `java "
                "-cp %s org.openjdk.jmh.Main -l`.",
                workload->path, include, shell_quoted(arena, workload->path));
}

// Values are separated by commas, or are a JSON list of strings, in which they may hold one.
static Strings parse_values(Arena *arena, const char *text) {
    json_t *list = json_loads(text, 0, NULL);
    Strings values = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *value = json_string_value(json_array_get(list, i));
        if (value) vec_push(arena, values, arena_string(arena, value));
    }
    bool is_list = values.count && (size_t)values.count == json_array_size(list);
    json_decref(list);
    if (!is_list) values = strings_split(arena, text, ",");
    Strings distinct = {0};
    vec_each (value, values) strings_add_once(arena, &distinct, *value);
    return distinct;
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
            if (same(parameter->name, name)) parameter->values = parse_values(arena, values);
        }
    }
    if (strings_contain(&known, name)) return true;
    return fail(error, "none of these benchmarks has a parameter '%s'. %s", name,
                suggest(arena, name, &known));
}

static bool count_combinations(const Benchmark *benchmark, int *count, Error *error) {
    *count = 1;
    vec_each (parameter, benchmark->parameters) {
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
    Strings labels = {0};
    vec_each (parameter, benchmark->parameters) {
        count /= parameter->values.count;
        assert(count > 0);
        const char *value = parameter->values.items[index / count % parameter->values.count];
        vec_push(arena, labels, arena_format(arena, "%s=%s", parameter->name, value));
    }
    one.workload.parameters = labels;
    // "hashing/com.acme.Hash.murmur/size=10,seed=1"
    one.name = benchmark->name;
    if (whole->name) one.name = arena_format(arena, "%s/%s", whole->name, one.name);
    if (labels.count)
        one.name = arena_format(arena, "%s/%s", one.name, strings_join(arena, &labels, ","));
    return one;
}

static bool may_be_wanted(const Workload *workload, const Benchmark *benchmark) {
    vec_each (name, workload->only) {
        const char *rest = after_prefix(*name, benchmark->name);
        if (rest && (!*rest || *rest == '/')) return true;
    }
    return !workload->only.count;
}

// Keeps those of the cases from `first` on that `only` names. A name that is not there would leave
// the gate smaller than it looks.
static bool keep_only(Arena *arena, const Case *whole, const Benchmarks *benchmarks, int first,
                      Cases *cases, Error *error) {
    const Strings *only = &whole->workload.only;
    Strings known = {0};
    int kept = first;
    for (int i = first; i < cases->count; i++) {
        const Case *one = &cases->items[i];
        const char *part = one->name + (whole->name ? strlen(whole->name) + 1 : 0);
        vec_push(arena, known, part);
        if (strings_contain(only, part) || strings_contain(only, one->workload.benchmark))
            cases->items[kept++] = *one;
    }
    cases->count = kept;
    vec_each (benchmark, *benchmarks) strings_add_once(arena, &known, benchmark->name);
    vec_each (name, *only) {
        if (strings_contain(&known, *name)) continue;
        return fail(error, "`only` names %s, and %s has no such benchmark and parameters. %s",
                    *name, whole->workload.path, suggest(arena, *name, &known));
    }
    return true;
}

bool jmh_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error) {
    Benchmarks benchmarks = {0};
    if (!list_benchmarks(arena, &whole->workload, jdk, &benchmarks, error)) return false;
    vec_each (assignment, whole->workload.parameters) {
        if (!override_parameter(arena, *assignment, &benchmarks, error)) return false;
    }
    Map seen = {0};
    int first = cases->count;
    vec_each (benchmark, benchmarks) {
        if (!may_be_wanted(&whole->workload, benchmark)) continue;
        int count = 0;
        if (!count_combinations(benchmark, &count, error)) return false;
        for (int index = 0; index < count; index++) {
            Case one = combination(arena, whole, benchmark, index, count);
            // As a="1,b=2" with b="3", and a="1" with b="2,b=3". They would share a baseline.
            if (map_get(&seen, one.name))
                return fail(error,
                            "two combinations of parameters are both called %s. Choose other "
                            "values with --param or `params`.",
                            one.name);
            vec_push(arena, *cases, one);
            map_put(arena, &seen, one.name, &seen);
        }
    }
    return !whole->workload.only.count || keep_only(arena, whole, &benchmarks, first, cases, error);
}
