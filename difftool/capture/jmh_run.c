// Runs one benchmark until its code is steady. JMH starts its fork through a script of ours, so the
// flags reach the fork and not the harness, and they come before the benchmark's own @Fork
// arguments instead of replacing them. The fork's log is read as it grows; time is counted in JMH's
// iterations, which under -Xbatch cannot end while a compilation is under way.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/store/pattern.h"
#include "normalizer/names.h"
#include "normalizer/read/tag.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

// The harness is over before C2 could pay for itself. JMH hands its own flags on to the fork, so
// the script takes this one out again, and knows it from a user's by the odd spelling.
#define HARNESS_FLAG "-XX:TieredStopAtLevel=01"

#define ITERATION_TIME "100ms"
// The processor time that must pass without a compilation. The clock would make that stretch
// shorter on a crowded machine, and leave out methods that a quiet one compiles.
static const double quiet_seconds = 0.2;
// The same for a method that is still awaited, before it counts as too slow to reach C2.
static const double fair_chance_seconds = 0.3;
// How long each iteration of patience lasts at least. One in single-shot mode is a single call.
static const double patience_seconds = 0.2;

// How many iterations must pass without a compilation.
enum {
    QUIET_ITERATIONS = 2,        // the one under way at the last compilation, and then a whole one
    LOWERED_PATIENCE = 16,       // covers the ten calls needed, even at one call an iteration
    PROVEN_PATIENCE = 60,        // an earlier run got there unaided, so this machine is only slower
    MAX_STARVED_ITERATIONS = 16, // a benchmark that sleeps never uses up its processor time
};

typedef struct {
    const char *pattern;
    int patience;   // applies until it is compiled
    int compile_id; // of its live, final body, or 0
} Awaited;

typedef struct {
    Launch *launch;
    int log;  // -1 until the first iteration
    int fork; // its process id
    Text pending;
    VEC(Awaited) awaited;
    int iterations;
    int busy_iteration; // when the application's code last changed
    double busy_time, busy_processor_time;
} Watch;

static double processor_seconds(const Watch *watch) {
    clockid_t clock = 0;
    struct timespec used;
    if (!watch->fork || clock_getcpuclockid(watch->fork, &clock) || clock_gettime(clock, &used))
        return 0;
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void mark_busy(Watch *watch) {
    watch->busy_iteration = MAX_OF(watch->iterations, 1);
    watch->busy_time = clock_seconds();
    watch->busy_processor_time = processor_seconds(watch);
}

// "com/acme/Codec decode ([B)I"
static void on_compiled(Watch *watch, const Tag *tag) {
    Arena *arena = watch->launch->arena;
    const char *method = tag_value(tag, "method");
    const char *space = method ? strchr(method, ' ') : NULL,
               *signature = method ? find_last(method, " (") : NULL;
    if (!space || !signature || signature <= space) return;
    const char *name = arena_format(arena, "%s::%.*s", name_of_class(arena, method, space),
                                    (int)(signature - space - 1), space + 1);
    if (jmh_is_scaffolding(name)) return;
    bool is_c2 = is_one_of(tag_value(tag, "compiler"), "c2 C2"), is_jdk = name_is_jdk(name),
         is_trivial = same(tag_value(tag, "level"), "1");
    // JMH's own bookkeeping keeps both compilers busy with the JDK's methods for a long time.
    if (!is_jdk) mark_busy(watch);
    if (is_jdk && watch->launch->follows_calls) return;
    if (is_trivial) strings_add_once(arena, &watch->launch->trivial, name);
    if (tag_value(tag, "compile_kind") || !(is_c2 || is_trivial)) return;
    vec_each (awaited, watch->awaited) {
        // A getter that a wildcard happens to match says nothing about the other methods.
        if ((!is_c2 && ends_with(awaited->pattern, "*")) ||
            !pattern_matches(awaited->pattern, name, signature + 1))
            continue;
        awaited->compile_id = tag_number(tag, "compile_id", 0);
        mark_busy(watch);
    }
}

static void on_discarded(Watch *watch, const Tag *tag) {
    vec_each (awaited, watch->awaited) {
        if (awaited->compile_id != tag_number(tag, "compile_id", -1)) continue;
        awaited->compile_id = 0;
        mark_busy(watch);
    }
}

static void read_events(Watch *watch) {
    char *line = watch->pending.data;
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        Tag tag;
        *end = '\0';
        if (!tag_parse(line, &tag)) continue;
        if (same(tag.name, "nmethod")) on_compiled(watch, &tag);
        if (same(tag.name, "make_not_entrant")) on_discarded(watch, &tag);
    }
    size_t rest = strlen(line);
    memmove(watch->pending.data, line, rest);
    text_truncate(&watch->pending, (int)rest);
}

static void open_log(Watch *watch) {
    Strings logs = launch_logs(watch->launch->arena, watch->launch);
    if (!logs.count) return;
    watch->log = open(logs.items[0], O_RDONLY | O_CLOEXEC);
    watch->fork = launch_process_of(logs.items[0]);
}

static void read_log(Watch *watch) {
    char block[65536];
    for (ssize_t size; watch->log >= 0 && (size = read(watch->log, block, sizeof block)) > 0;) {
        text_add_bytes(&watch->pending, block, (size_t)size);
        read_events(watch);
    }
}

static int patience_for(const Launch *launch, const char *pattern) {
    if (strings_contain(&launch->excluded, pattern)) return QUIET_ITERATIONS;
    if (launch_lowers(launch, pattern)) return LOWERED_PATIENCE;
    return snapshot_has_chosen(launch->earlier, pattern) ? PROVEN_PATIENCE : QUIET_ITERATIONS;
}

static void begin(Watch *watch, const char *output) {
    Launch *launch = watch->launch;
    open_log(watch);
    if (launch->follows_calls && !launch->roots.count) {
        jmh_find_roots(launch, output);
        strings_append(launch->arena, &launch->awaited, &launch->roots);
    }
    vec_each (pattern, launch->awaited)
        vec_push(launch->arena, watch->awaited,
                 (Awaited){*pattern, patience_for(launch, *pattern)});
    mark_busy(watch);
}

// JMH prints "Iteration   3: " as it begins one.
static void count_iterations(Watch *watch, const char *output) {
    const char *last = find_last(output, "\nIteration ");
    int number = 0;
    if (!last || !scan_int(skip_blanks(last + strlen("\nIteration ")), &number) || number < 1)
        return;
    if (!watch->iterations) begin(watch, output);
    watch->iterations = MAX_OF(watch->iterations, number);
}

static bool is_steady(void *context, const char *output) {
    Watch *watch = context;
    count_iterations(watch, output);
    if (!watch->iterations) return false;
    read_log(watch);
    int needed = QUIET_ITERATIONS, quiet = watch->iterations - watch->busy_iteration;
    bool is_waiting = false;
    vec_each (awaited, watch->awaited) {
        if (!awaited->compile_id) needed = MAX_OF(needed, awaited->patience);
        is_waiting |= !awaited->compile_id;
    }
    if (quiet < MAX_STARVED_ITERATIONS && processor_seconds(watch) - watch->busy_processor_time <
                                              (is_waiting ? fair_chance_seconds : quiet_seconds))
        return false;
    return quiet >= needed && clock_seconds() - watch->busy_time >= (needed - 1) * patience_seconds;
}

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
    Strings options =
        strings_split(arena, "-f 1 -wf 0 -t 1 -wi 0 -i 100000 -foe true -r " ITERATION_TIME, " ");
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
    Watch watch = {.launch = launch, .log = -1, .pending = text_new(arena)};
    command->purpose = arena_format(arena, "the benchmark %s", launch->program->workload.benchmark);
    command->is_done = is_steady;
    command->context = &watch;
    add_arguments(launch, command, script);
    bool succeeded =
        write_fork_script(launch, script, flags, error) && process_run(arena, command, NULL, error);
    if (watch.log >= 0) close(watch.log);
    command->context = NULL;
    if (!succeeded) drop_heading(arena, error);
    return succeeded;
}
