// JMH benchmarks, from a jar or a class path. JMH starts its fork through a script of ours, so the
// flags reach the fork and not the harness, and they come before the benchmark's own @Fork
// arguments instead of replacing them.
#include "difftool/workload/jmh/jmh.h"

#include "difftool/os/files.h"

#include <assert.h>

// The harness is over before C2 could pay for itself. JMH hands its own flags on to the fork, so
// the script takes this one out again, and knows it from a user's by the odd spelling.
#define HARNESS_FLAG "-XX:TieredStopAtLevel=01"

// JMH also starts the JVM twice only to learn three properties for its heading, which the script
// answers itself. Older releases of JMH read them from the output, and newer ones name a file.
static bool write_fork_script(const Launch *launch, const char *path, Error *error) {
    Arena *arena = launch->arena;
    Strings pins = jvm_pinning_flags(arena, launch->jdk), flags = {0};
    vec_each (flag, launch->flags) vec_push(arena, flags, shell_quoted(arena, *flag));
    const char *java = shell_quoted(arena, launch->jdk->java);
    const char *version = version_name(arena, &launch->jdk->version);
    const char *script = arena_format(
        arena,
        "#!/bin/sh\n"
        "case \" $* \" in *' org.openjdk.jmh.runner.ForkedMain '*)\n"
        "    for word; do\n"
        "        shift\n"
        "        [ \"$word\" = " HARNESS_FLAG " ] || set -- \"$@\" \"$word\"\n"
        "    done\n"
        "    export JAVA_TOOL_OPTIONS=\"%s ${JAVA_TOOL_OPTIONS-}\"\n"
        "    exec %s %s \"$@\"\n"
        ";; *.PrintPropertiesMain' '*)\n"
        "    for last; do :; done\n"
        "    case $last in *.PrintPropertiesMain) ;; *) exec >\"$last\" ;; esac\n"
        "    echo '<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
        "<!DOCTYPE properties SYSTEM \"http://java.sun.com/dtd/properties.dtd\"><properties>"
        "<entry key=\"java.version\">%s</entry><entry key=\"java.vm.version\">%s</entry>"
        "<entry key=\"java.vm.name\">HotSpot</entry></properties>'\n"
        "    exit\n"
        "esac\n"
        "exec %s -XX:-UsePerfData \"$@\"\n",
        strings_join(arena, &pins, " "), java, strings_join(arena, &flags, " "), version, version,
        java);
    return file_create(path, script, strlen(script), true, error);
}

// JMH's heading describes jitgate's set-up, and would bury the benchmark's exception.
static bool is_heading(const char *line) {
    return starts_with(line, "# ") && !starts_with(line, "# Parameters");
}

static const char *benchmarks_classpath(Arena *arena, const Program *program) {
    return workload_classpath(arena, &program->workload, program->workload.path);
}

// One fork of one benchmark, on one thread. Without a driver, whoever runs it adds the iterations.
static bool harness_command(const Launch *launch, Command *command, Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    assert(workload->benchmark && "only an expanded case can run");
    const char *script = path_join(arena, launch->scratch, "java");
    command->purpose = arena_format(arena, "the benchmark %s", workload->benchmark);
    // The harness's temporary folder is the scratch one, which also keeps JMH's lock file private.
    add_arguments(arena, &command->arguments, launch->jdk->java, "-XX:-UsePerfData", HARNESS_FLAG,
                  arena_format(arena, "-Djava.io.tmpdir=%s", launch->scratch), "-cp",
                  launch_classpath(launch), "org.openjdk.jmh.Main",
                  arena_format(arena, "^\\Q%s\\E$", workload->benchmark), "-jvm", script);
    add_words(arena, &command->arguments, "-f 1 -wf 0 -t 1 -foe true");
    // The first iteration is long, to keep what JMH runs between two of them out of C2's profiles.
    if (launch->driver)
        add_words(arena, &command->arguments,
                  "-prof jitgate.Driver -tu ns -wi 1 -w 150ms -i 1000000 -r 50ms");
    vec_each (parameter, workload->parameters)
        add_arguments(arena, &command->arguments, "-p", *parameter);
    command->is_noise = is_heading;
    return write_fork_script(launch, script, error);
}

extern const char jmh_driver_source[];

const WorkloadKind jmh_workload = {
    .keys = (const CaseKey[]){{"jmh", KEY_TEXT, offsetof(Case, workload.path)},
                              {"include", KEY_TEXT, offsetof(Case, workload.include)},
                              {"exclude", KEY_TEXT, offsetof(Case, workload.exclude)},
                              {"params", KEY_PARAMETERS, offsetof(Case, workload.parameters)},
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
    .command = harness_command,
    .expand = jmh_expand,
    .run = jmh_run_until_steady,
};
