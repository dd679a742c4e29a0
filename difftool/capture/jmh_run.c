// Runs one benchmark. JMH starts its fork through a script of ours, so the flags reach the fork and
// not the harness, and they come before the benchmark's own @Fork arguments instead of replacing
// them.
#include "difftool/capture/jmh_watch.h"

#include "difftool/os/files.h"

// The harness is over before C2 could pay for itself. JMH hands its own flags on to the fork, so
// the script takes this one out again, and knows it from a user's by the odd spelling.
#define HARNESS_FLAG "-XX:TieredStopAtLevel=01"

static const char *quoted_words(Arena *arena, const Strings *words) {
    Strings quoted = {0};
    vec_each (word, *words) vec_push(arena, quoted, shell_quoted(arena, *word));
    return strings_join(arena, &quoted, " ");
}

// JMH starts the JVM twice only to learn these for its heading.
static const char *properties_of(Arena *arena, const Jdk *jdk) {
    const char *version = version_name(arena, &jdk->version);
    return arena_format(arena,
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
                        "<!DOCTYPE properties SYSTEM \"http://java.sun.com/dtd/properties.dtd\">"
                        "<properties><entry key=\"java.version\">%s</entry>"
                        "<entry key=\"java.vm.version\">%s</entry>"
                        "<entry key=\"java.vm.name\">HotSpot</entry></properties>",
                        version, version);
}

// Older releases of JMH read the properties from the output, and newer ones name a file.
static bool write_fork_script(const Launch *launch, const char *path, const Strings *flags,
                              Error *error) {
    Arena *arena = launch->arena;
    Strings pins = jvm_pinning_flags(arena, launch->jdk);
    const char *java = shell_quoted(arena, launch->jdk->java);
    const char *script =
        arena_format(arena,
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
                     "    echo '%s'\n"
                     "    exit\n"
                     "esac\n"
                     "exec %s -XX:-UsePerfData \"$@\"\n",
                     strings_join(arena, &pins, " "), java, quoted_words(arena, flags),
                     properties_of(arena, launch->jdk), java);
    return file_create(path, script, strlen(script), true, error);
}

// The harness's temporary folder is the scratch one, which also keeps JMH's lock file private.
static void add_arguments(const Launch *launch, Command *command, const char *script) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    const char *start[] = {launch->jdk->java,
                           "-XX:-UsePerfData",
                           HARNESS_FLAG,
                           arena_format(arena, "-Djava.io.tmpdir=%s", launch->scratch),
                           "-cp",
                           launch_classpath(arena, workload, workload->jmh),
                           "org.openjdk.jmh.Main",
                           arena_format(arena, "^\\Q%s\\E$", workload->benchmark),
                           "-jvm",
                           script};
    strings_append(arena, &command->arguments,
                   &(Strings){.items = start, .count = COUNT_OF(start)});
    Strings options = strings_split(arena, "-f 1 -wf 0 -t 1 -foe true " WATCHED_ITERATIONS, " ");
    strings_append(arena, &command->arguments, &options);
    vec_each (parameter, workload->parameters) {
        vec_push(arena, command->arguments, "-p");
        vec_push(arena, command->arguments, *parameter);
    }
}

// JMH's heading describes jitgate's set-up, and would bury the benchmark's exception.
static void drop_heading(Arena *arena, Error *error) {
    Strings lines = strings_split(arena, error->message, "\n"), kept = {0};
    vec_each (line, lines) {
        if (!starts_with(*line, "  | # ") || starts_with(*line, "  | # Parameters"))
            vec_push(arena, kept, *line);
    }
    error_set(error, "%s", strings_join(arena, &kept, "\n"));
}

bool jmh_run(Launch *launch, Command *command, const Strings *flags, Error *error) {
    Arena *arena = launch->arena;
    const char *script = path_join(arena, launch->scratch, "java");
    Watch *watch = watch_open(launch);
    command->purpose = arena_format(arena, "the benchmark %s", launch->program->workload.benchmark);
    command->is_done = watch_is_steady;
    command->context = watch;
    add_arguments(launch, command, script);
    bool succeeded =
        write_fork_script(launch, script, flags, error) && process_run(arena, command, NULL, error);
    watch_close(watch);
    if (!succeeded) drop_heading(arena, error);
    return succeeded;
}
