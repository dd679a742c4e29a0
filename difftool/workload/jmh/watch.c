// Decides when a running benchmark's code is steady, and stops it then. The fork's compile log is
// read as it grows, and JMH's output says how far the benchmark is. The code is steady once each
// awaited method has its final body or has been given up on, and the compilers have gone quiet.
#include "difftool/workload/jmh/jmh.h"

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
} QuietPeriod;

// The call under way at the last compilation, and then a whole one.
static const QuietPeriod settled = {2, 0.2};
// After this, a method counts as too slow to reach C2 unaided.
static const QuietPeriod fair_chance = {2, 0.3};
// These cover the calls that lowered thresholds need.
static const QuietPeriod lowered = {16, 3}, lowered_on_oldest = {64, 3};
// An earlier run got there unaided, so this machine is only slower.
static const QuietPeriod proven = {16, 12};

// A benchmark that sleeps never uses up its processor time, and is given this much more by the
// clock.
static const double starved_seconds = 3;

typedef struct {
    const char *pattern;
    QuietPeriod quiet; // applies until it is compiled
    int compile_id;    // of its live, final body, or 0
} Awaited;

typedef struct {
    Launch *launch;
    int log;  // -1 until the first iteration
    int fork; // its process id
    Text pending;
    VEC(Awaited) awaited;
    double timing_start, call_seconds; // of the iteration that times a call
    int iterations;
    int busy_iteration; // when the application's code last changed
    double busy_time, busy_processor_time;
} Watch;

static double processor_seconds(const Watch *watch) {
    return watch->fork ? platform_processor_seconds(watch->fork) : 0;
}

static void mark_busy(Watch *watch) {
    watch->busy_iteration = MAX_OF(watch->iterations, 1);
    watch->busy_time = clock_seconds();
    watch->busy_processor_time = processor_seconds(watch);
}

static void on_compiled(Watch *watch, const Tag *tag) {
    Arena *arena = watch->launch->arena;
    const char *name, *signature;
    if (!name_parse_logged(arena, tag_value(tag, "method"), &name, &signature)) return;
    if (method_is_harness(name)) return;
    bool is_c2 = is_one_of(tag_value(tag, "compiler"), "c2 C2");
    bool is_jdk = name_is_jdk(name), is_trivial = same(tag_value(tag, "level"), "1");
    // JMH's own bookkeeping keeps both compilers busy with the JDK's methods for a long time.
    if (!is_jdk) mark_busy(watch);
    if (is_jdk && watch->launch->follows_calls) return;
    if (is_trivial) strings_add_once(arena, &watch->launch->trivial, name);
    // Only a standard body is final: `compile_kind` marks OSR bodies and native wrappers.
    if (tag_value(tag, "compile_kind") || !(is_c2 || is_trivial)) return;
    vec_each (awaited, watch->awaited) {
        // A getter that a wildcard happens to match says nothing about the other methods.
        if (!is_c2 && ends_with(awaited->pattern, "*")) continue;
        if (!pattern_matches(awaited->pattern, name, signature)) continue;
        awaited->compile_id = tag_number(tag, "compile_id", 0);
        mark_busy(watch);
    }
}

static void on_made_not_entrant(Watch *watch, const Tag *tag) {
    vec_each (awaited, watch->awaited) {
        if (awaited->compile_id != tag_number(tag, "compile_id", -1)) continue;
        awaited->compile_id = 0;
        mark_busy(watch);
    }
}

// The JVM writes in blocks, so the end of what is there may be half a line. That stays pending.
static void read_log(Watch *watch) {
    char block[65536];
    for (ssize_t size; watch->log >= 0 && (size = read(watch->log, block, sizeof block)) > 0;) {
        text_add_bytes(&watch->pending, block, (size_t)size);
        char *line = watch->pending.data;
        for (char *end; (end = strchr(line, '\n')); line = end + 1) {
            Tag tag;
            *end = '\0';
            if (!tag_parse(line, &tag)) continue;
            if (same(tag.name, "nmethod")) on_compiled(watch, &tag);
            if (same(tag.name, "make_not_entrant")) on_made_not_entrant(watch, &tag);
        }
        size_t rest = strlen(line);
        memmove(watch->pending.data, line, rest);
        text_truncate(&watch->pending, (int)rest);
    }
}

static QuietPeriod quiet_period_for(const Launch *launch, const char *pattern) {
    if (strings_contain(&launch->excluded, pattern)) return settled;
    if (launch_lowers(launch, pattern))
        return jdk_release(launch->jdk) == OLDEST_RELEASE ? lowered_on_oldest : lowered;
    return snapshot_has_chosen(launch->earlier, pattern) ? proven : fair_chance;
}

// By the first measured iteration the fork has its log, and JMH has said what it runs.
static void on_first_iteration(Watch *watch, const char *output) {
    Launch *launch = watch->launch;
    watch->call_seconds = clock_seconds() - watch->timing_start;
    Strings logs = launch_logs(launch);
    if (logs.count) {
        watch->log = open(logs.items[0], O_RDONLY | O_CLOEXEC);
        watch->fork = log_process_id(logs.items[0]);
    }
    if (launch->follows_calls && !launch->roots.count) {
        jmh_find_roots(launch, output);
        strings_append(launch->arena, &launch->awaited, &launch->roots);
    }
    vec_each (pattern, launch->awaited)
        vec_push(launch->arena, watch->awaited,
                 (Awaited){*pattern, quiet_period_for(launch, *pattern)});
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
    if (!watch->iterations) on_first_iteration(watch, output);
    watch->iterations = MAX_OF(watch->iterations, number);
}

static bool has_been_quiet(const Watch *watch, QuietPeriod quiet) {
    double elapsed = clock_seconds() - watch->busy_time;
    double used = processor_seconds(watch) - watch->busy_processor_time;
    if (used < quiet.seconds && elapsed < quiet.seconds + starved_seconds) return false;
    // An iteration has at least one call, and in single-shot mode no more.
    return watch->iterations - watch->busy_iteration >= quiet.calls ||
           elapsed >= quiet.calls * watch->call_seconds;
}

static bool is_steady(void *context, const char *output) {
    Watch *watch = context;
    count_iterations(watch, output);
    if (!watch->iterations) return false;
    read_log(watch);
    vec_each (awaited, watch->awaited) {
        if (!awaited->compile_id && !has_been_quiet(watch, awaited->quiet)) return false;
    }
    Launch *launch = watch->launch;
    launch->steady_from = watch->busy_time;
    launch->steady_until = clock_seconds();
    return has_been_quiet(
        watch, (QuietPeriod){settled.calls, MAX_OF(settled.seconds, launch->steady_seconds)});
}

bool jmh_run_until_steady(Launch *launch, Command *command, Error *error) {
    // Between iterations JMH runs streams and collections of its own. If that falls into the time
    // in which C2's profile is gathered, the JDK's code is inlined differently. So two iterations
    // of about one call each come first, for the set-up and to time a call, and then one that is
    // long enough.
    Command watched = *command;
    add_words(launch->arena, &watched.arguments, "-wi 2 -w 1ns -i 100000 -r 300s");
    Watch watch = {.launch = launch, .log = -1, .pending = text_new(launch->arena)};
    watched.is_done = is_steady;
    watched.context = &watch;
    bool succeeded = process_run(launch->arena, &watched, NULL, error);
    if (watch.log >= 0) close(watch.log);
    return succeeded;
}
