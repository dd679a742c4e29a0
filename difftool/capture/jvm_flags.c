// The JVM flags of a capture. Nothing here changes what is inlined, and tiered compilation stays
// on: -Xbatch alone makes the order of compilation, and so the code, repeatable.
#include "difftool/capture/steps.h"

#include "difftool/os/files.h"
#include "normalizer/names.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

// At this scale C2 takes a method after about ten calls, instead of five thousand.
#define THRESHOLD_SCALE "0.002"

// HotSpot's patterns take '*' only at their ends, and few characters. This gives one that matches
// at least what ours does, from its longest plain run: "*decode*" for "*decode*Int".
static const char *loose_pattern(Arena *arena, const char *pattern, const char *characters,
                                 bool anchor_start) {
    const char *best = pattern;
    size_t best_length = 0;
    for (const char *at = pattern; *at; at++) {
        size_t length = strspn(at, characters);
        if (length <= best_length) continue;
        best = at;
        best_length = length;
    }
    if (!best_length) return "*";
    return name_with_slashes(
        arena, arena_format(arena, "%s%.*s%s", anchor_start && best == pattern ? "" : "*",
                            (int)best_length, best, best[best_length] ? "*" : ""));
}

static const char *class_pattern(Arena *arena, const char *pattern) {
    const char *class_name = strstr(pattern, "::") ? name_class_part(arena, pattern) : pattern;
    // A lambda's class has a suffix in the JVM that our names drop.
    if (name_is_hidden(class_name)) class_name = arena_format(arena, "%s*", class_name);
    // With no package given, any may come before.
    return loose_pattern(arena, class_name, NAME_CHARACTERS "./", strchr(class_name, '.'));
}

// JDK 8 cannot leave a class out of printing, so this lists every other way for a name to go on:
// "a*", "b*" ... and, since "j" may become "java/", "jb*", "jc*" and so on.
static void print_all_but_jdk(Arena *arena, Strings *flags, const char *prefix) {
    static const char jdk_packages[] = " java/ javax/ jdk/ sun/ ";
    for (const char *next = *prefix ? "abcdefghijklmnopqrstuvwxyz0123456789_/" : NAME_CHARACTERS;
         *next; next++) {
        const char *longer = arena_format(arena, "%s%c", prefix, *next);
        if (!strstr(jdk_packages, arena_format(arena, " %s", longer))) {
            vec_push(arena, *flags, arena_format(arena, "-XX:CompileCommand=print,%s*.*", longer));
        } else if (*next != '/') {
            print_all_but_jdk(arena, flags, longer);
        }
    }
}

// HotSpot reads only one file of directives.
static bool has_own_directives(const Workload *workload) {
    vec_each (argument, workload->jvm_args) {
        if (starts_with(*argument, "-XX:CompilerDirectivesFile=")) return true;
    }
    return false;
}

// All of C2's code is printed, since a chosen method's work may lie in any callee.
static bool add_printing(Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    Strings *flags = &launch->flags;
    const Program *program = launch->program;
    bool is_benchmark = program->workload.kind->is_benchmark;

    // A harness's stub that gets hot inlines the benchmark, whose own body then runs no more.
    // Samples should fall in the code that is gated, so the stub may inline nothing. JDK 8 has no
    // way to say that, and leaves it to the interpreter.
    const char *stubs = launch->is_sampled ? program->workload.kind->harness_stubs : NULL;

    // Printing C1's bodies too would make the log several times larger, but JDK 8 has no way to
    // choose.
    if (jdk_release(launch->jdk) > OLDEST_RELEASE && !has_own_directives(&program->workload)) {
        const char *first =
            stubs ? arena_format(arena, "{match: \"%s\", inline: \"-*.*\"}, ", stubs) : "";
        const char *directives =
            arena_format(arena, "[%s{match: \"*.*\", c2: {PrintAssembly: true}}]\n", first);
        const char *path = path_join(arena, launch->scratch, "directives.json");
        vec_push(arena, *flags, arena_format(arena, "-XX:CompilerDirectivesFile=%s", path));
        vec_push(arena, *flags, "-XX:-CompilerDirectivesPrint");
        return file_create(path, directives, strlen(directives), false, error);
    }
    if (stubs) vec_push(arena, *flags, arena_format(arena, "-XX:CompileCommand=exclude,%s", stubs));
    if (is_benchmark && launch->lowered.count) {
        // Lowered thresholds compile most of the harness's start-up there, into 60 MB of log. Of
        // the JDK, only the loops that run lambdas are printed.
        print_all_but_jdk(arena, flags, "");
        vec_push(arena, *flags, "-XX:CompileCommand=print,java/util/stream/*.*");
        vec_push(arena, *flags, "-XX:CompileCommand=print,java/util/*.forEach*");
    } else {
        // Unlike -XX:+PrintAssembly there, this heads each body with its compiler.
        vec_push(arena, *flags, "-XX:CompileCommand=print,*.*");
    }
    return true;
}

static const char *scaling_flag(const Launch *launch, const char *target, const char *scale) {
    enum { FIRST_WITH_TYPED_COMMANDS = 17 };
    return arena_format(launch->arena,
                        jdk_release(launch->jdk) >= FIRST_WITH_TYPED_COMMANDS
                            ? "-XX:CompileCommand=CompileThresholdScaling,%s,%s"
                            : "-XX:CompileCommand=option,%s,double,CompileThresholdScaling,%s",
                        target, scale);
}

static void add_lowering(Launch *launch) {
    Strings *flags = &launch->flags;
    Arena *arena = launch->arena;
    const WorkloadKind *kind = launch->program->workload.kind;
    if (jdk_release(launch->jdk) == OLDEST_RELEASE) {
        // JDK 8 has no thresholds per method, so these lower them for all.
        add_words(arena, flags,
                  "-XX:Tier0InvokeNotifyFreqLog=3 -XX:Tier3InvocationThreshold=24 "
                  "-XX:Tier3InvokeNotifyFreqLog=3 -XX:Tier4InvocationThreshold=48");
        // C2 would then spend seconds on what only starts the JVM and the harness.
        Strings classes =
            strings_split(arena, kind->harness_start_up ? kind->harness_start_up : "", " ");
        vec_each (name, classes)
            vec_push(arena, *flags, arena_format(arena, "-XX:CompileCommand=exclude,%s.*", *name));
        return;
    }
    vec_each (pattern, launch->lowered) {
        const char *method = strstr(*pattern, "::") ? name_method_part(*pattern) : "*";
        method = arena_slice(arena, method, method + strcspn(method, "("));
        const char *name = loose_pattern(arena, method, NAME_CHARACTERS, true);
        const char *target = arena_format(arena, "%s.%s", class_pattern(arena, *pattern), name);
        vec_push(arena, *flags, scaling_flag(launch, target, THRESHOLD_SCALE));
    }
    // A package's pattern covers a harness's stubs too, and a compiled stub inlines the benchmark,
    // which is then never called. The last command that matches a method counts.
    if (kind->harness_stubs)
        vec_push(arena, *flags, scaling_flag(launch, kind->harness_stubs, "1.0"));
}

const char *launch_crash_report(const Launch *launch, const char *process_id) {
    return arena_format(launch->arena, "%s-crash-%s.txt", launch->scratch, process_id);
}

void launch_add_compiling_flags(Launch *launch) {
    Arena *arena = launch->arena;
    Strings *flags = &launch->flags;
    // The last mention of a flag counts, so the user can override those before theirs, and not the
    // log.
    add_words(arena, flags,
              "-XX:+UnlockDiagnosticVMOptions -XX:CompileCommand=quiet -Xbatch -XX:-UsePerfData");
    // A JVM that crashes leaves one file, and not in the project.
    vec_push(arena, *flags,
             arena_format(arena, "-XX:ErrorFile=%s", launch_crash_report(launch, "%p")));
    vec_push(arena, *flags, "-XX:-DumpReplayDataOnError");
    strings_append(arena, flags, &launch->program->workload.jvm_args);
    vec_push(arena, *flags, "-XX:+DebugNonSafepoints");
    if (launch->lowered.count) add_lowering(launch);
    if (launch->is_untiered) vec_push(arena, *flags, "-XX:-TieredCompilation");
}

bool launch_add_logging_flags(Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    Strings *flags = &launch->flags;
    launch_add_compiling_flags(launch);
    add_words(arena, flags, "-XX:+LogCompilation -XX:-DisplayVMOutput -XX:+PrintFlagsFinal");
    vec_push(arena, *flags, arena_format(arena, "-XX:LogFile=%s/%%p.log", launch->scratch));
    launch_log_loaded_classes(launch);
    return add_printing(launch, error);
}
