// Turns the logs of one run into a snapshot: the chosen methods, what they call, and the reason for
// each chosen method that C2 never compiled.
#include "difftool/capture/collector.h"

#include "difftool/model/pattern.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"
#include "normalizer/read/dump.h"

bool method_is_application(const char *name) {
    return !name_is_jdk(name) && !method_is_harness(name);
}

static bool is_worth_reading(const Body *header, void *context) {
    const char *name = header->name;
    const Collector *collector = context;
    const Strings *patterns = collector->patterns;
    if (!name || !body_is_c2(header)) return false;
    if (strings_contain(collector->hot, name)) return true;
    // The JDK's code may be what calls the application's: a stream, a sort, a forEach.
    if (collector->follows_calls) return !method_is_harness(name);
    // The signature is not known yet, so a pattern that has one cannot rule the body out.
    vec_each (pattern, *patterns) {
        if (strchr(*pattern, '(')) return true;
    }
    return method_is_application(name) || patterns_match(patterns, name, "");
}

bool collector_wants(const Collector *collector, const char *name, const char *signature) {
    if (collector->patterns->count)
        return patterns_match(collector->patterns, name, signature) &&
               (!collector->follows_calls || method_is_application(name));
    const WorkloadKind *kind = collector->program->workload.kind;
    if (kind->chooses) return kind->chooses(collector->program, name);
    return method_is_application(name) && !name_is_hidden(name);
}

static int count_wanted(const Collector *collector, const Listing *listing) {
    int count = 0;
    vec_each (body, listing->bodies)
        count += collector_wants(collector, (*body)->name, (*body)->signature);
    return count;
}

static void note_warm_methods(Collector *collector, const Listing *listing) {
    size_t position = 0;
    for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
        if (method_is_application(history->name))
            vec_push(collector->arena, collector->snapshot->warm, history->name);
    }
}

// A JVM whose disk is full drops the rest of its log without a word, and an earlier body would then
// pass for a method's last. Only a source file's JVM is sure to end by itself and close its log.
static bool check_log_is_whole(const Launch *launch, const Listing *listing, Error *error) {
    if (listing->finished ||
        (!launch->program->workload.kind->closes_log && folder_has_room(launch->scratch)))
        return true;
    return fail(error,
                "%s: the JVM's log there is cut short, as when the disk is full. Make room, or set "
                "TMPDIR to another folder.",
                path_folder(launch->arena, launch->scratch));
}

static bool read_logs(Collector *collector, const Launch *launch, Error *error) {
    Strings logs = launch_logs(launch);
    if (!logs.count)
        return fail(error,
                    "the workload started no JVM that wrote a log. Check that it runs java and "
                    "passes JAVA_TOOL_OPTIONS on, and that it sets no -XX:LogFile of its own.");
    vec_each (log, logs) {
        Lines lines;
        if (!lines_open(&lines, collector->arena, *log, error)) return false;
        vec_push(collector->arena, collector->listings,
                 dump_read(collector->arena, &lines, is_worth_reading, collector));
        if (!lines_close(&lines, error)) return false;
        if (!check_log_is_whole(launch, &vec_last(collector->listings), error)) return false;
        note_warm_methods(collector, &vec_last(collector->listings));
    }
    return true;
}

// A build tool's JVM may differ from those that it starts. The one with most of the chosen code
// sets the profile, and JVMs of another profile are left out.
static void merge_listings(Collector *collector) {
    Arena *arena = collector->arena;
    const Listing *main = NULL;
    vec_each (listing, collector->listings) {
        if (!main || count_wanted(collector, listing) >= count_wanted(collector, main))
            main = listing;
    }
    Snapshot *snapshot = collector->snapshot;
    snapshot->vm = main ? main->vm : NEW(arena, Vm);
    snapshot->profile = profile_of(snapshot->vm, ARCH_X86_64);
    Bodies bodies = {0};
    vec_each (listing, collector->listings) {
        Profile profile = profile_of(listing->vm, ARCH_X86_64);
        if (!same(profile_name(arena, &profile), profile_name(arena, &snapshot->profile))) continue;
        vec_each (body, listing->bodies) vec_push(arena, bodies, *body);
    }
    snapshot_add_latest(arena, snapshot, &bodies);
}

static bool check_vm(const Collector *collector, const Jdk *jdk, Error *error) {
    const Snapshot *snapshot = collector->snapshot;
    Version version;
    if (!snapshot->vm->version || !snapshot->profile.vectors ||
        !version_parse(snapshot->vm->version, false, &version))
        return fail(error,
                    "%s did not log its version and flags as HotSpot does on x86-64 and "
                    "AArch64. Check that the disk has room, or choose another JDK.",
                    jdk->java);
    if (same(vm_flag(snapshot->vm, "UseJVMCICompiler"), "true"))
        return fail(error,
                    "%s compiles with Graal, and jitgate judges C2's code. Add --jvm-arg "
                    "-XX:-UseJVMCICompiler, or choose another JDK.",
                    jdk->java);
    version.count = VERSION_PARTS - 1;
    if (jdk->is_default || version_matches(&version, &jdk->version)) return true;
    return fail(error,
                "the workload ran on JDK %s, not on the JDK %s that was asked for. Have it start "
                "the java in JAVA_HOME or on PATH.",
                snapshot->vm->version, version_name(collector->arena, &jdk->version));
}

const ClassMethod *program_method(const Program *program, const char *name, const char *signature) {
    const ClassMethod *found = NULL;
    vec_each (class_file, program->classes) {
        if (!starts_with(name, class_file->name)) continue;
        vec_each (method, class_file->methods) {
            if (!same(method->name, name) || (signature && !same(method->signature, signature)))
                continue;
            if (found) return NULL; // overloaded, and frames do not say which
            found = method;
        }
    }
    return found;
}

// The log gives no lines, and a site that left no instruction behind has no other source for one.
static void add_missing_lines(const Collector *collector, Body *body) {
    vec_each (decision, body->decisions) {
        for (const Site *site = decision->site; site; site = site->caller) {
            const ClassMethod *method = site->line
                                            ? NULL
                                            : program_method(collector->program, site->method,
                                                             site->caller ? NULL : body->signature);
            if (method)
                body_site(collector->arena, body, site->method, site->bci,
                          classfile_line(method, site->bci), site->caller);
        }
    }
}

static Strings logs_with_wanted_code(const Collector *collector, const Launch *launch) {
    Strings logs = launch_logs(launch), wanted = {0};
    for (int i = 0; i < MIN_OF(logs.count, collector->listings.count); i++) {
        if (count_wanted(collector, &collector->listings.items[i]))
            vec_push(collector->arena, wanted, logs.items[i]);
    }
    return wanted;
}

Snapshot *launch_collect(Arena *arena, const Launch *launch, Error *error) {
    const Workload *workload = &launch->program->workload;
    Snapshot *snapshot = NEW(arena, Snapshot);
    Collector collector = {.arena = arena,
                           .program = launch->program,
                           .earlier = launch->earlier,
                           .hot = &launch->hot,
                           .snapshot = snapshot,
                           .follows_calls = launch->follows_calls};
    collector.patterns = collector.follows_calls ? &launch->roots : &workload->methods;
    if (!read_logs(&collector, launch, error)) return NULL;
    merge_listings(&collector);
    if (!check_vm(&collector, launch->jdk, error)) return NULL;
    gaps_add_chosen(&collector);
    gaps_add_roots(&collector, launch);
    snapshot_choose(snapshot, collector.patterns);
    vec_each (entry, snapshot->entries)
        entry->chosen = collector_wants(&collector, entry->body->name, entry->body->signature);
    Bodies hot = {0};
    vec_each (entry, snapshot->entries) {
        if (strings_contain(&launch->hot, entry->body->name)) vec_push(arena, hot, entry->body);
    }
    if (!collector_keep_reachable(&collector, error)) return NULL;
    gaps_sort(snapshot);
    gaps_remark_on_unseen(&collector);
    snapshot->gaps_are_complete = launch->program->classes.count || collector.follows_calls;
    Strings logs = logs_with_wanted_code(&collector, launch);
    snapshot->program = collector_digest(&collector, &logs);
    // Only now, so that sampling changes neither the remarks nor the digest.
    Bodies dropped = {0};
    vec_each (body, hot) {
        if (!snapshot_entry(snapshot, (*body)->name, (*body)->signature))
            vec_push(arena, dropped, *body);
    }
    snapshot_add_latest(arena, snapshot, &dropped);
    vec_each (entry, snapshot->entries) add_missing_lines(&collector, entry->body);
    snapshot->jvm_args = workload->jvm_args;
    vec_each (pattern, launch->lowered) {
        if (snapshot_knows(snapshot, *pattern)) vec_push(arena, snapshot->lowered, *pattern);
    }
    return snapshot;
}
