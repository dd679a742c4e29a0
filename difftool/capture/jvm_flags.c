// The JVM flags of a capture. Nothing here changes what is inlined, and tiered compilation stays
// on: -Xbatch alone makes the order of compilation, and so the code, repeatable.
#include "difftool/capture/launch.h"

#include "difftool/model/pattern.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

// At this scale C2 takes a method after about ten calls, instead of five thousand.
#define THRESHOLD_SCALE "0.002"

// HotSpot's patterns take '*' only at their ends, and few characters. This gives one that matches
// at least what ours does, from its longest plain run.
static const char *loose_pattern(Arena *arena, const char *pattern, const char *characters,
                                 bool anchor_start) {
    const char *best = pattern;
    size_t best_length = 0;
    for (const char *at = pattern; *at; at++) {
        if (strspn(at, characters) > best_length) best_length = strspn(best = at, characters);
    }
    if (!best_length) return "*";
    char *loose = arena_format(arena, "%s%.*s%s", anchor_start && best == pattern ? "" : "*",
                               (int)best_length, best, best[best_length] ? "*" : "");
    for (char *dot = loose; (dot = strchr(dot, '.'));) *dot = '/';
    return loose;
}

static const char *class_pattern(Arena *arena, const char *pattern) {
    const char *class_name = strstr(pattern, "::") ? name_class_part(arena, pattern) : pattern;
    // A lambda's class has a suffix in the JVM that our names drop.
    if (name_is_hidden(class_name)) class_name = arena_format(arena, "%s*", class_name);
    return loose_pattern(arena, class_name, NAME_CHARACTERS "./", strchr(class_name, '.'));
}

static void print_class(Arena *arena, Strings *flags, const char *pattern) {
    strings_add_once(
        arena, flags,
        arena_format(arena, "-XX:CompileCommand=print,%s.*", class_pattern(arena, pattern)));
}

// JDK 8 cannot leave a class out of printing, so this lists every other way for a name to go on.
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

// Printing C1's bodies too would make the log several times larger, but JDK 8 has no way to choose.
static bool print_all(const Launch *launch, Strings *flags, Error *error) {
    // A harness's stub that gets hot inlines the benchmark, whose own body then runs no more.
    // Samples should fall in the code that is gated, so the stub may inline nothing. JDK 8 has no
    // way to say that, and leaves it to the interpreter.
    const char *stubs = launch->is_sampled ? launch->program->workload.kind->harness_stubs : NULL;
    if (stubs && jdk_release(launch->jdk) == OLDEST_RELEASE)
        vec_push(launch->arena, *flags,
                 arena_format(launch->arena, "-XX:CompileCommand=exclude,%s", stubs));
    if (jdk_release(launch->jdk) == OLDEST_RELEASE && launch->lowered.count &&
        launch->program->workload.kind->is_benchmark) {
        // Lowered thresholds compile most of JMH's start-up there, into 60 MB of log. Of the JDK,
        // only the loops that run lambdas are printed.
        print_all_but_jdk(launch->arena, flags, "");
        add_words(launch->arena, flags,
                  "-XX:CompileCommand=print,java/util/stream/*.* "
                  "-XX:CompileCommand=print,java/util/*.forEach*");
        return true;
    }
    if (jdk_release(launch->jdk) == OLDEST_RELEASE) {
        // Unlike -XX:+PrintAssembly there, this heads each body with its compiler.
        vec_push(launch->arena, *flags, "-XX:CompileCommand=print,*.*");
        return true;
    }
    const char *directives = arena_format(
        launch->arena, "[%s{match: \"*.*\", c2: {PrintAssembly: true}}]\n",
        stubs ? arena_format(launch->arena, "{match: \"%s\", inline: \"-*.*\"}, ", stubs) : "");
    const char *path = path_join(launch->arena, launch->scratch, "directives.json");
    vec_push(launch->arena, *flags,
             arena_format(launch->arena, "-XX:CompilerDirectivesFile=%s", path));
    add_words(launch->arena, flags, "-XX:-CompilerDirectivesPrint");
    return file_create(path, directives, strlen(directives), false, error);
}

// A whole class is printed for each pattern, so that a loop that moves to a helper can be followed.
static bool add_printing(const Launch *launch, Strings *flags, Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    vec_each (pattern, workload->methods) print_class(arena, flags, *pattern);
    vec_each (class_file, launch->program->classes) {
        const char *inner = strchr(class_file->name, '$');
        print_class(
            arena, flags,
            inner ? arena_format(arena, "%.*s$*", (int)(inner - class_file->name), class_file->name)
                  : class_file->name);
    }
    // Without patterns, any method may turn out to be the application's, or to be hot.
    bool may_be_any = launch->is_sampled || !launch->program->classes.count;
    bool needs_all = workload->kind->is_benchmark || (may_be_any && !workload->methods.count);
    return !needs_all || print_all(launch, flags, error);
}

static const char *scaling_flag(const Launch *launch, const char *target, const char *scale) {
    enum { FIRST_WITH_TYPED_COMMANDS = 17 };
    return arena_format(launch->arena,
                        jdk_release(launch->jdk) >= FIRST_WITH_TYPED_COMMANDS
                            ? "-XX:CompileCommand=CompileThresholdScaling,%s,%s"
                            : "-XX:CompileCommand=option,%s,double,CompileThresholdScaling,%s",
                        target, scale);
}

static void add_lowering(const Launch *launch, Strings *flags) {
    Arena *arena = launch->arena;
    const WorkloadKind *kind = launch->program->workload.kind;
    if (launch->lowered.count && jdk_release(launch->jdk) == OLDEST_RELEASE) {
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
        const char *name =
            loose_pattern(arena, arena_slice(arena, method, method + strcspn(method, "(")),
                          NAME_CHARACTERS, true);
        const char *target = arena_format(arena, "%s.%s", class_pattern(arena, *pattern), name);
        vec_push(arena, *flags, scaling_flag(launch, target, THRESHOLD_SCALE));
    }
    // A package's pattern covers JMH's stubs too, and a compiled stub inlines the benchmark, which
    // is then never called. The last command that matches a method counts.
    if (launch->lowered.count && kind->harness_stubs)
        vec_push(arena, *flags, scaling_flag(launch, kind->harness_stubs, "1.0"));
}

bool jvm_logging_flags(const Launch *launch, Strings *flags, Error *error) {
    Arena *arena = launch->arena;
    add_words(arena, flags,
              "-XX:+UnlockDiagnosticVMOptions -XX:CompileCommand=quiet -Xbatch -XX:-UsePerfData");
    strings_append(arena, flags, &launch->program->workload.jvm_args);
    add_words(
        arena, flags,
        "-XX:+DebugNonSafepoints -XX:+LogCompilation -XX:-DisplayVMOutput -XX:+PrintFlagsFinal");
    vec_push(arena, *flags, arena_format(arena, "-XX:LogFile=%s/%%p.log", launch->scratch));
    vec_push(arena, *flags, arena_format(arena, "-XX:ErrorFile=%s/crash-%%p.txt", launch->scratch));
    add_lowering(launch, flags);
    if (launch->is_untiered) vec_push(arena, *flags, "-XX:-TieredCompilation");
    return add_printing(launch, flags, error);
}
