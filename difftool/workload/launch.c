#include "difftool/workload/launch.h"

#include "difftool/model/pattern.h"
#include "difftool/os/files.h"
#include "difftool/workload/build_paths.h"

bool launch_command(const Launch *launch, Command *command, Error *error) {
    const Workload *workload = &launch->program->workload;
    *command = workload_command(launch->arena, workload);
    return workload->kind->command(launch, command, error);
}

Command workload_command(Arena *arena, const Workload *workload) {
    Command command = {.folder = workload->root, .timeout_seconds = workload->timeout_seconds};
    if (workload->folder) command.folder = path_join(arena, workload->root, workload->folder);
    if (!command.timeout_seconds) command.timeout_seconds = workload->kind->timeout_seconds;
    strings_append(arena, &command.environment, &workload->environment);
    strings_append(arena, &command.environment, &workload->tracing);
    return command;
}

const char *workload_classpath(Arena *arena, const Workload *workload, const char *classpath) {
    Strings entries = build_paths_entries(arena, workload, classpath);
    vec_each (entry, entries) {
        // The JVM expands "lib/*" itself, but not "app-*-jmh.jar", whose version changes.
        Strings matches = {0};
        if (strchr(*entry, '*') && !ends_with(*entry, "*"))
            matches = path_glob(arena, **entry == '/' ? "" : workload->root, *entry);
        vec_each (match, matches) {
            if (match == matches.items || file_time(*match) >= file_time(*entry))
                *entry = path_absolute(arena, *match);
        }
        *entry = path_absolute(arena, path_join(arena, workload->root, *entry));
    }
    return strings_join(arena, &entries, ":");
}

const char *launch_classpath(const Launch *launch) {
    const char *own = launch->program->workload.kind->classpath(launch->arena, launch->program);
    return launch->driver ? arena_format(launch->arena, "%s:%s", own, launch->driver) : own;
}

// These describe a machine instead of naming a collector or a heap size, so they never clash with
// a user's -XX:+UseZGC or -Xms8g, even one that only a build file or @Fork knows of. The machine is
// a server with 12 GB: G1 (Parallel on JDK 8), and a 3 GB heap with shifted compressed pointers.
Strings jvm_pinning_flags(Arena *arena, const Jdk *jdk) {
    enum { LAST_WITH_MACHINE_FLAGS = 26, LAST_WITH_MACHINE_QUIRKS = 9, FIRST_WITH_SVE = 16 };
    int release = jdk_release(jdk);
    // Later releases choose G1 everywhere, and are told the heap that they would have worked out.
    const char *machine = release <= LAST_WITH_MACHINE_FLAGS
                              ? "-XX:+AlwaysActAsServerClassMachine -XX:MaxRAM=12g"
                              : "-XX:ErgoHeapSizeLimit=3g -XX:HeapBaseMinAddress=4g";
    Strings flags = strings_split(arena, machine, " ");
    // Fleets mix processors. AVX2 and NEON are what all of them have.
    if (!jdk->is_arm) vec_push(arena, flags, "-XX:UseAVX=2");
    if (jdk->is_arm && release >= FIRST_WITH_SVE) vec_push(arena, flags, "-XX:UseSVE=0");
    // Code that has been idle is dropped by the clock, and whether a callee has code decides
    // whether it is inlined.
    vec_push(arena, flags, "-XX:-UseCodeCacheFlushing");
    // HotSpot tunes conversions, prefetching and zeroing to the processor's maker. These are its
    // choices for a recent AMD, and any processor can run them. JDK 8's options have no room for
    // them.
    if (!jdk->is_arm && release > OLDEST_RELEASE)
        add_words(arena, &flags,
                  "-XX:+UseXmmI2F -XX:+UseXmmI2D -XX:-UseFastStosb -XX:AllocatePrefetchInstr=0 "
                  "-XX:AllocatePrefetchDistance=256 -XX:AllocatePrefetchLines=3");
    // These releases halve the vectors on AMD processors, and drop lock prefixes on one processor.
    if (release <= LAST_WITH_MACHINE_QUIRKS)
        add_words(arena, &flags, "-XX:MaxVectorSize=16 -XX:+AssumeMP");
    return flags;
}

bool launch_set_tool_options(const Launch *launch, Command *command, const Strings *flags,
                             Error *error) {
    enum { JDK8_MAX_BYTES = 1023 }; // it ignores a longer variable without a word
    Arena *arena = launch->arena;
    Strings pins = jvm_pinning_flags(arena, launch->jdk);
    Text options = text_new(arena);
    text_add(&options, strings_join(arena, &pins, " "));
    // The last mention of a flag counts, so the user's own options override the pins.
    const char *users = command_variable(command, "JAVA_TOOL_OPTIONS");
    if (users) text_format(&options, " %s", users);
    // The JVM splits the variable at spaces, and honours either kind of quote around the other.
    vec_each (flag, *flags) {
        text_add_char(&options, ' ');
        for (const char *at = *flag; *at; at++) {
            const char *quote = *at == '"' ? "'" : "\"";
            if (!strchr(" \t\n'\"", *at)) quote = "";
            text_format(&options, "%s%c%s", quote, *at, quote);
        }
    }
    vec_push(arena, command->environment,
             arena_format(arena, "JAVA_TOOL_OPTIONS=%s", options.data));
    if (jdk_release(launch->jdk) > OLDEST_RELEASE || options.length <= JDK8_MAX_BYTES) return true;
    return fail(error,
                "JAVA_TOOL_OPTIONS would be %d bytes long, and JDK 8 takes only %d. Use fewer or "
                "wider method patterns, or a shorter TMPDIR.",
                options.length, JDK8_MAX_BYTES);
}

void command_prepend_path(Arena *arena, Command *command, const char *variable,
                          const char *folder) {
    const char *rest = command_variable(command, variable);
    if (rest) folder = arena_format(arena, "%s:%s", folder, rest);
    vec_push(arena, command->environment, arena_format(arena, "%s=%s", variable, folder));
}

bool launch_lowers(const Launch *launch, const char *method) {
    // JDK 8 has no thresholds per method, so lowering any lowers all.
    if (jdk_release(launch->jdk) == OLDEST_RELEASE) return launch->lowered.count > 0;
    return strings_contain(&launch->lowered, method) ||
           patterns_match(&launch->lowered, method, "");
}

// HotSpot writes the "%p" of -XX:LogFile as "pid4711".
int log_process_id(const char *log) {
    int pid = 0;
    scan_int(path_name(log) + strlen("pid"), &pid);
    return pid;
}

static int compare_logs(const void *a, const void *b) {
    return log_process_id(*(const char *const *)a) - log_process_id(*(const char *const *)b);
}

Strings launch_logs(const Launch *launch) {
    Strings logs = path_glob(launch->arena, launch->scratch, "pid*.log");
    vec_sort(logs, compare_logs);
    return logs;
}
