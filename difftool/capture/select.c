// Turns the logs of one run into a snapshot: the chosen methods, what they call, and the reason for
// each chosen method that C2 never compiled.
#include "difftool/capture/steps.h"

#include "difftool/model/pattern.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"
#include "normalizer/read/dump.h"

#include <assert.h>

// Asked of each body's heading, so that C1's code is skipped unparsed.
static bool is_worth_reading(const Body *header, void *context) {
    (void)context;
    return header->name && body_is_c2(header) && !method_is_harness(header->name);
}

// A whole class counts for each pattern, so that a loop that moves to a helper can be followed.
static bool is_near_chosen(Arena *scratch, const Launch *launch, const char *name) {
    const char *class_name = name_class_part(scratch, name);
    vec_each (pattern, launch->program->workload.methods) {
        const char *classes =
            strstr(*pattern, "::") ? name_class_part(scratch, *pattern) : *pattern;
        if (pattern_matches(arena_format(scratch, "%s::*", classes), name, "")) return true;
    }
    vec_each (class_file, launch->program->classes) {
        const char *rest = after_prefix(class_name, class_file->name);
        if (rest && (!*rest || *rest == '$')) return true;
    }
    return false;
}

// Whether a body may be compared. Any other is the library's, and is only weighed.
static bool may_be_compared(const Launch *launch, const Body *body) {
    const Workload *workload = &launch->program->workload;
    // The JDK's code may be what calls the application's: a stream, a sort, a forEach.
    if (launch->follows_calls || strings_contain(&launch->hot, body->name)) return true;
    if (patterns_match(launch_patterns(launch), body->name, body->signature)) return true;
    if (!method_is_application(body->name)) return false;
    if (launch_chooses(launch, body->name, body->signature)) return true;
    bool is_known = launch->program->classes.count && !launch->is_sampled;
    if (workload->kind->is_benchmark || (!is_known && !workload->methods.count)) return true;
    Arena scratch = {0};
    bool is_near = is_near_chosen(&scratch, launch, body->name);
    arena_free(&scratch);
    return is_near;
}

static bool read_log(Selection *selection, const char *log, Error *error) {
    Arena *arena = selection->arena;
    const Launch *launch = selection->launch;
    Lines lines;
    if (!lines_open(&lines, arena, log, error)) return false;
    Listing listing = dump_read(arena, &lines, is_worth_reading, selection);
    if (!lines_close(&lines, error)) return false;
    // A JVM whose disk is full drops the rest of its log without a word, and an earlier body would
    // then pass for a method's last. But a JVM that was killed leaves its log open too.
    bool closes_log = launch->program->workload.kind->closes_log;
    if (!listing.finished && (closes_log || !folder_has_room(launch->scratch)))
        return fail(
            error,
            "%s: the JVM's log there is cut short, as when the disk is full. Make room, or set "
            "TMPDIR to another folder.",
            path_folder(arena, launch->scratch));
    size_t position = 0;
    for (const MethodHistory *history; (history = map_next(&listing.histories, &position));) {
        if (method_is_application(history->name))
            vec_push(arena, selection->snapshot->warm, history->name);
    }
    vec_push(arena, selection->listings, listing);
    return true;
}

static bool has_several_threads(const Listing *listing) {
    const Request *first = NULL;
    vec_each (request, listing->requests) {
        if (!method_is_application(request->method)) continue;
        if (!first) first = request;
        if (request->thread != first->thread) return true;
    }
    return false;
}

// A build tool's JVM may differ from those that it starts. The one with most of the chosen code
// sets the profile, and JVMs of another profile are left out. Returns the logs with any such code.
static Strings merge_listings(Selection *selection, const Strings *logs) {
    Arena *arena = selection->arena;
    Snapshot *snapshot = selection->snapshot;
    Strings logs_with_code = {0};
    int most = 0;
    assert(logs->count == selection->listings.count);
    vec_each (listing, selection->listings) {
        int chosen = 0;
        vec_each (body, listing->bodies)
            chosen += launch_chooses(selection->launch, (*body)->name, (*body)->signature);
        if (chosen)
            vec_push(arena, logs_with_code, logs->items[listing - selection->listings.items]);
        if (chosen) snapshot->is_threaded |= has_several_threads(listing);
        if (chosen >= most) snapshot->vm = listing->vm;
        most = MAX_OF(most, chosen);
    }
    assert(snapshot->vm);
    snapshot->profile = profile_of(snapshot->vm, ARCH_X86_64);
    Bodies bodies = {0};
    vec_each (listing, selection->listings) {
        Profile profile = profile_of(listing->vm, ARCH_X86_64);
        if (!same(profile_name(arena, &profile), profile_name(arena, &snapshot->profile))) continue;
        vec_each (body, listing->bodies) {
            vec_push(arena, selection->bodies, *body);
            if (may_be_compared(selection->launch, *body)) vec_push(arena, bodies, *body);
        }
    }
    snapshot_add_latest(arena, snapshot, &bodies);
    return logs_with_code;
}

static void read_headings(Arena *arena, const Strings *logs, Snapshot *snapshot) {
    vec_each (log, *logs) {
        LogHeading heading = log_heading(arena, *log);
        remark_on_agents(arena, &heading, snapshot);
        if (!snapshot->blackhole) snapshot->blackhole = heading_blackhole(&heading);
    }
    // JaCoCo's agent leaves the same traces in the code.
    if (!snapshot->coverage) remark_on_instrumented_classes(arena, snapshot);
}

static bool check_vm(Arena *arena, const Vm *vm, const Profile *profile, const Jdk *jdk,
                     Error *error) {
    Version version;
    if (!vm->version || !profile->vectors || !version_parse(vm->version, false, &version))
        return fail(error,
                    "%s did not log its version and flags as HotSpot does on x86-64 and "
                    "AArch64. Check that the disk has room, or choose another JDK.",
                    jdk->java);
    if (same(vm_flag(vm, "UseJVMCICompiler"), "true"))
        return fail(error,
                    "%s compiles with Graal, and jitgate judges C2's code. Add --jvm-arg "
                    "-XX:-UseJVMCICompiler, or choose another JDK.",
                    jdk->java);
    // A command may pick a JDK of its own, which is wrong only if the user asked for another. The
    // fourth number is the packager's, and the JVM does not always report it.
    version.count = VERSION_PARTS - 1;
    if (jdk->is_default || version_matches(&version, &jdk->version)) return true;
    return fail(error,
                "the workload ran on JDK %s, not on the JDK %s that was asked for. Have it start "
                "the java in JAVA_HOME or on PATH.",
                vm->version, version_name(arena, &jdk->version));
}

// The log gives no lines, and a site that left no instruction behind has no other source for one.
static void add_missing_lines(Arena *arena, const Program *program, Body *body) {
    vec_each (decision, body->decisions) {
        for (const Site *site = decision->site; site; site = site->caller) {
            if (site->line) continue;
            // Frames have no signatures, so only the outermost's is known.
            const char *signature = site->caller ? NULL : body->signature;
            const ClassMethod *method = program_method(program, site->method, signature);
            if (!method) continue;
            body_site(arena, body, site->method, site->bci, classfile_line(method, site->bci),
                      site->caller);
        }
    }
}

static int compare_gaps(const void *left, const void *right) {
    const Gap *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->signature, b->signature);
}

Snapshot *launch_select(const Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    const Program *program = launch->program;
    Snapshot *snapshot = NEW(arena, Snapshot);
    Selection selection = {.arena = arena, .launch = launch, .snapshot = snapshot};
    Strings logs = launch_logs(launch);
    if (!logs.count) {
        error_set(error,
                  "the workload started no JVM that wrote a log. Check that it runs java and "
                  "passes JAVA_TOOL_OPTIONS on, and that it sets no -XX:LogFile of its own.");
        return NULL;
    }
    vec_each (log, logs) {
        if (!read_log(&selection, *log, error)) return NULL;
    }
    Strings logs_with_code = merge_listings(&selection, &logs);
    if (!check_vm(arena, snapshot->vm, &snapshot->profile, launch->jdk, error)) return NULL;
    read_headings(arena, &logs_with_code, snapshot);

    gaps_add_chosen(&selection);
    snapshot_choose(snapshot, launch_patterns(launch)); // marks what a pattern asks for by name
    vec_each (entry, snapshot->entries)
        entry->chosen = launch_chooses(launch, entry->body->name, entry->body->signature);
    Bodies hot = {0};
    vec_each (entry, snapshot->entries) {
        if (strings_contain(&launch->hot, entry->body->name)) vec_push(arena, hot, entry->body);
    }
    if (!selection_keep_reachable(&selection, error)) return NULL;
    vec_sort(snapshot->gaps, compare_gaps);
    remark_on_unchecked_inlinees(&selection);

    // The log lacks a method that never ran. Class files do not, and neither do its caller's calls.
    snapshot->gaps_are_complete = program->classes.count || launch->follows_calls;
    snapshot->program = program_digest(arena, &program->workload, &logs_with_code, snapshot);
    snapshot_note_loaded_classes(launch, &logs_with_code, snapshot);
    snapshot->jvm_args = program->workload.jvm_args;
    vec_each (pattern, launch->lowered) {
        if (snapshot_knows(snapshot, *pattern)) vec_push(arena, snapshot->lowered, *pattern);
    }

    // Hot methods that nothing reached come back only now, to change neither remarks nor digest.
    Bodies dropped = {0};
    vec_each (body, hot) {
        if (!snapshot_entry(snapshot, (*body)->name, (*body)->signature))
            vec_push(arena, dropped, *body);
    }
    snapshot_add_latest(arena, snapshot, &dropped);
    vec_each (entry, snapshot->entries) add_missing_lines(arena, program, entry->body);
    selection_add_library(&selection);
    return snapshot;
}
