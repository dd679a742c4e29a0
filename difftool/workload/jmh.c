// JMH benchmarks, from a jar or a class path. A small harness (jmh/Harness.java) has JMH start the
// fork, with jitgate's flags before the benchmark's own @Fork arguments instead of in their place.
#include "difftool/workload/jmh/jmh.h"

#include <assert.h>

// JMH's heading describes jitgate's set-up, and would bury the benchmark's exception.
static bool is_heading(const char *line) {
    return starts_with(line, "# ") && !starts_with(line, "# Parameters");
}

// Libraries come first, to take the place of the copies in a shaded jar.
static const char *benchmarks_classpath(Arena *arena, const Program *program) {
    const Workload *workload = &program->workload;
    const char *entries = workload->path;
    if (workload->classpath) entries = arena_format(arena, "%s:%s", workload->classpath, entries);
    return workload_classpath(arena, workload, entries);
}

// One fork of one benchmark, on one thread. Without a driver, whoever runs it adds the iterations.
static bool benchmark_command(const Launch *launch, Command *command, Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    assert(workload->benchmark && "only an expanded case can run");
    command->purpose = arena_format(arena, "the benchmark %s", workload->benchmark);
    Strings request = {0};
    vec_push(arena, request, workload->benchmark);
    strings_append(arena, &request, &workload->parameters);
    if (!jmh_harness_command(launch, &request, command, error)) return false;
    add_arguments(arena, &command->arguments, "run", launch->jdk->java);
    strings_append(arena, &command->arguments, &launch->flags);
    add_words(arena, &command->arguments, "-- -f 1 -wf 0 -t 1 -foe true");
    // The first iteration is long, to keep what JMH runs between two of them out of C2's profiles.
    if (launch->driver)
        add_words(arena, &command->arguments,
                  "-prof jitgate.Driver -tu ns -wi 1 -w 150ms -i 1000000 -r 50ms");
    command->is_noise = is_heading;
    // The fork inherits the pins from there, ahead of the user's own options.
    return launch_set_tool_options(launch, command, &(Strings){0}, error);
}

extern const char jmh_driver_source[];

const WorkloadKind jmh_workload = {
    .keys = (const CaseKey[]){{"jmh", KEY_TEXT, offsetof(Case, workload.path)},
                              {"include", KEY_TEXT, offsetof(Case, workload.include)},
                              {"exclude", KEY_TEXT, offsetof(Case, workload.exclude)},
                              {"params", KEY_PARAMETERS, offsetof(Case, workload.parameters)},
                              {"only", KEY_LIST, offsetof(Case, workload.only)},
                              {0}},
    .option = "jmh",
    .title = "JMH benchmarks",
    .timeout_seconds = 300,
    .needs_build = true,
    .is_benchmark = true,
    .harness_stubs = "*_jmhTest.*",
    // Loading classes and generating bytecode. No steady loop inlines these.
    .harness_start_up =
        "jdk/internal/org/objectweb/asm/* java/lang/invoke/InvokerBytecodeGenerator* "
        "sun/invoke/util/Verify* sun/invoke/util/BytecodeDescriptor sun/misc/ProxyGenerator* "
        "sun/reflect/AccessorGenerator sun/reflect/MethodAccessorGenerator* "
        "sun/reflect/ClassFileAssembler sun/reflect/ByteVectorImpl sun/reflect/UTF8 "
        "java/lang/ClassLoader java/net/URLClassLoader* sun/misc/URLClassPath* sun/misc/Launcher* "
        "sun/misc/Resource sun/net/www/protocol/jar/* java/util/jar/* java/util/zip/ZipCoder "
        "java/util/zip/ZipFile* java/io/ObjectStreamClass* java/io/ObjectStreamField "
        "org/openjdk/jmh/runner/link/* org/openjdk/jmh/runner/options/* org/openjdk/jmh/util/Utils",
    .driver_source = jmh_driver_source,
    .classpath = benchmarks_classpath,
    .command = benchmark_command,
    .expand = jmh_expand,
    .run = jmh_run_until_steady,
};
