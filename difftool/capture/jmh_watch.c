// The fork's log is read as it grows, and JMH's output says how far the benchmark is.
#include "difftool/capture/jmh_watch.h"

#include "difftool/model/pattern.h"
#include "difftool/os/platform.h"
#include "normalizer/names.h"
#include "normalizer/read/tag.h"

#include <fcntl.h>
#include <unistd.h>

// What must pass without a compilation. The time is the processor's: the clock would make that
// stretch shorter on a crowded machine, and leave out methods that a quiet one compiles.
typedef struct {
    int calls;
    double seconds;
} Patience;

// The call under way at the last compilation, and then a whole one.
static const Patience settled = {2, 0.2};
// After this, a method counts as too slow to reach C2 unaided.
static const Patience fair_chance = {2, 0.3};
// These cover the calls that lowered thresholds need.
static const Patience lowered = {16, 3}, lowered_on_oldest = {64, 3};
// An earlier run got there unaided, so this machine is only slower.
static const Patience proven = {16, 12};

// A benchmark that sleeps never uses up its processor time, and is given this much more by the
// clock.
static const double starved_seconds = 3;

typedef struct {
    const char *pattern;
    Patience patience; // applies until it is compiled
    int compile_id;    // of its live, final body, or 0
} Awaited;

struct Watch {
    Launch *launch;
    int log;  // -1 until the first iteration
    int fork; // its process id
    Text pending;
    VEC(Awaited) awaited;
    double timing_start, call_seconds; // of the iteration that times a call
    int iterations;
    int busy_iteration; // when the application's code last changed
    double busy_time, busy_processor_time;
};

static double processor_seconds(const Watch *watch) {
    return watch->fork ? platform_processor_seconds(watch->fork) : 0;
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

static Patience patience_for(const Launch *launch, const char *pattern) {
    if (strings_contain(&launch->excluded, pattern)) return settled;
    if (launch_lowers(launch, pattern))
        return jdk_release(launch->jdk) == OLDEST_RELEASE ? lowered_on_oldest : lowered;
    return snapshot_has_chosen(launch->earlier, pattern) ? proven : fair_chance;
}

static void begin(Watch *watch, const char *output) {
    Launch *launch = watch->launch;
    watch->call_seconds = clock_seconds() - watch->timing_start;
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
    if (watch->timing_start <= 0 && (last || strstr(output, "# Warmup Iteration   2: ")))
        watch->timing_start = clock_seconds();
    int number = 0;
    if (!last || !scan_int(skip_blanks(last + strlen("\nIteration ")), &number) || number < 1)
        return;
    if (!watch->iterations) begin(watch, output);
    watch->iterations = MAX_OF(watch->iterations, number);
}

// An iteration has at least one call, and in single-shot mode no more.
static bool has_run_out(const Watch *watch, Patience patience) {
    double elapsed = clock_seconds() - watch->busy_time,
           used = processor_seconds(watch) - watch->busy_processor_time;
    return (watch->iterations - watch->busy_iteration >= patience.calls ||
            elapsed >= patience.calls * watch->call_seconds) &&
           (used >= patience.seconds || elapsed >= patience.seconds + starved_seconds);
}

bool watch_is_steady(void *context, const char *output) {
    Watch *watch = context;
    count_iterations(watch, output);
    if (!watch->iterations) return false;
    read_log(watch);
    vec_each (awaited, watch->awaited) {
        if (!awaited->compile_id && !has_run_out(watch, awaited->patience)) return false;
    }
    return has_run_out(watch, settled);
}

Watch *watch_open(Launch *launch) {
    Watch *watch = NEW(launch->arena, Watch);
    *watch = (Watch){.launch = launch, .log = -1, .pending = text_new(launch->arena)};
    return watch;
}

void watch_close(Watch *watch) {
    if (watch->log >= 0) close(watch->log);
}
