// A capture in a parcel. What does not depend on the run is worked out again when it is unpacked:
// the source lines, where its classes are, and the digest of its whole program.
#include "difftool/cache/loads.h"

#include "difftool/capture/class_path.h"
#include "difftool/capture/steps.h"
#include "difftool/compare/compare.h"
#include "difftool/os/files.h"
#include "difftool/store/snapshot_file.h"

#include <inttypes.h>

// A build tool or a script may start any number of JVMs, or have a daemon do the work, by rules
// that no trace shows.
static bool starts_one_jvm(Arena *arena, const Workload *workload) {
    Strings words = workload->command;
    if (!words.count) return true;
    if (words.count == 3 && same(words.items[0], "sh") && same(words.items[1], "-c")) {
        const char *line = words.items[2], *home = after_marker(line, "JAVA_HOME");
        // jitgate sets that variable, and does not know what others hold.
        bool starts_at_home = home && is_one_of(line, "$JAVA_HOME* ${JAVA_HOME* \"$JAVA_HOME*");
        if (strpbrk(starts_at_home ? home : line, ";&|<>$`\n")) return false;
        words = strings_split(arena, starts_at_home ? home + (*home == '"') : line, " \t\"");
    }
    return words.count && same(path_name(words.items[0]), "java");
}

static bool begin(Arena *arena, Cache *cache, const Subject *subject, Step *step) {
    const Program *program = subject->program;
    bool is_of_use = cache && (cache->shelf.folder || subject->may_have_twin);
    return is_of_use && starts_one_jvm(arena, &program->workload) &&
           step_begin(arena, cache, "capture", &program->workload, subject->jdk, program->scratch,
                      step);
}

// All that a run takes from the snapshot that it will be compared with.
static const char *guide_of(Arena *arena, const Program *program, const Snapshot *earlier) {
    if (!earlier || program->workload.kind->warms_up_itself) return "none";
    uint64_t hash = snapshot_lacks_compiler_blackholes(earlier);
    vec_each (pattern, earlier->lowered) hash = hash_text(*pattern, hash);
    EntryList chosen = snapshot_chosen(arena, earlier);
    vec_each (entry, chosen) hash = hash_text((*entry)->body->name, hash + 1);
    return arena_format(arena, "%016" PRIx64, hash);
}

static bool follows_guide(const Parcel *parcel, const void *guide) {
    Arena scratch = {0};
    Strings guides = parcel_words(&scratch, parcel, "guides");
    bool follows = strings_contain(&guides, guide);
    arena_free(&scratch);
    return follows;
}

static bool run_and_note_loads(Launch *launch, void *loads, Error *error) {
    if (!launch_run(launch, error)) return false;
    loads_note_run(launch, loads);
    return true;
}

// A chosen method that never ran is reported from its class file.
static void add_chosen_classes(Arena *arena, const Program *program, Footprint *footprint) {
    if (!program->classes.count) return;
    footprint_add(arena, footprint, INPUT_CLASS_NAMES, "{classes}");
    const Launch launch = {.arena = arena, .program = program};
    vec_each (class_file, program->classes) {
        vec_each (method, class_file->methods) {
            if (!launch_chooses(&launch, method->name, method->signature)) continue;
            footprint_add(arena, footprint, INPUT_CLASS, class_file_name(arena, class_file->name));
            break;
        }
    }
}

static bool pack(const Step *step, const Subject *subject, const Loads *loads, Snapshot *snapshot,
                 Parcel *parcel) {
    Arena *arena = step->arena;
    Text text = text_new(arena);
    if (!snapshots_write(&text, KIND_SNAPSHOT, &(Snapshots){&snapshot, 1}, &(Error){0}))
        return false;
    parcel_add(arena, parcel, "snapshot", text);

    // A run that is guided by its own result is the same run. So is one with no guide, unless this
    // one was told to do something unusual.
    Strings guides = {0};
    const char *guide = guide_of(arena, subject->program, subject->earlier);
    add_arguments(arena, &guides, guide, guide_of(arena, subject->program, snapshot));
    bool was_restrained = subject->earlier && snapshot_lacks_compiler_blackholes(subject->earlier);
    if (!snapshot->lowered.count && !was_restrained) vec_push(arena, guides, "none");
    parcel_add_words(arena, parcel, "guides", &guides);
    parcel->variant = hash_text(guides.items[1], parcel->variant);

    Strings classes = {0};
    vec_each (loaded, snapshot->classes)
        add_arguments(arena, &classes, loaded->name, step_portable(step, loaded->place));
    parcel_add_words(arena, parcel, "classes", &classes);
    parcel_add_words(arena, parcel, "warm", &snapshot->warm);
    parcel_add_words(arena, parcel, "remarks", &snapshot->remarks);
    parcel_add_string(arena, parcel, "build", loads->build);
    if (snapshot->coverage) parcel_add_string(arena, parcel, "coverage", snapshot->coverage);
    if (snapshot->is_untiered) parcel_add_string(arena, parcel, "untiered", "");
    return true;
}

static void locate_classes(const Step *step, const Parcel *parcel, const ClassPath *class_path,
                           Snapshot *snapshot) {
    Arena *arena = step->arena;
    Strings words = parcel_words(arena, parcel, "classes");
    for (int i = 0; i + 1 < words.count; i += 2) {
        const char *name = words.items[i];
        const ClassPathEntry *home = class_path_find(class_path, class_file_name(arena, name));
        const char *place = home ? home->path : step_resolve(step, words.items[i + 1]);
        LoadedClass loaded = loaded_class_at(arena, name, path_real(arena, place));
        if (loaded.place) vec_push(arena, snapshot->classes, loaded);
    }
}

static Capture unpack(const Step *step, const Subject *subject, const Parcel *parcel) {
    Arena *arena = step->arena;
    const Text *text = parcel_part(parcel, "snapshot");
    const char *build = parcel_string(parcel, "build");
    Footprint footprint = parcel_words(arena, parcel, "inputs");
    const ClassPath *class_path = footprint_class_path(step, &footprint);
    if (!text || !build || !class_path) return (Capture){0};
    Lines lines;
    Snapshots snapshots = {0};
    lines_from_memory(&lines, arena, SHELF_FOLDER, text->data, (size_t)text->length);
    if (!snapshots_read(arena, &lines, &snapshots, &(Error){0}) || snapshots.count != 1)
        return (Capture){0};

    Snapshot *snapshot = snapshots.items[0];
    snapshot->is_untiered = parcel_string(parcel, "untiered");
    snapshot->warm = parcel_words(arena, parcel, "warm");
    snapshot->remarks = parcel_words(arena, parcel, "remarks");
    snapshot->coverage = parcel_string(parcel, "coverage");
    locate_classes(step, parcel, class_path, snapshot);
    if (snapshot->program) {
        uint64_t digest = digest_with_build(0, build);
        vec_each (entry, *class_path) digest = digest_with_classes(digest, (*entry)->class_bytes);
        snapshot->program = digest_text(arena, digest);
    }
    capture_finish(arena, subject->program, subject->jdk, snapshot);
    return (Capture){snapshot, true, parcel_string(parcel, "steady"), parcel};
}

static Capture run_untraced(Arena *arena, const Subject *subject, Error *error) {
    double start = clock_seconds();
    Snapshot *snapshot =
        capture_run(arena, subject->program, subject->jdk, subject->earlier, error);
    if (snapshot) snapshot->seconds = clock_seconds() - start;
    return (Capture){snapshot};
}

static Capture run_traced(const Step *step, const Subject *subject, Error *error) {
    Arena *arena = step->arena;
    Program traced = *subject->program;
    Trace trace = trace_begin(arena, subject->jdk, &traced.workload);
    Loads loads = {0};
    double start = clock_seconds();
    Snapshot *snapshot = capture_code(arena, &traced, subject->jdk, subject->earlier,
                                      run_and_note_loads, &loads, error);
    Accesses accesses = {0};
    Footprint footprint = {0};
    bool is_known = trace_end(arena, &trace, &accesses) && snapshot &&
                    loads_add_to_footprint(step, &loads, trace.start, &accesses, &footprint) &&
                    footprint_add_accesses(step, &accesses, trace.start, &footprint);
    if (!snapshot) return (Capture){0};
    snapshot->seconds = clock_seconds() - start;

    add_chosen_classes(arena, subject->program, &footprint);
    Parcel *parcel = is_known ? footprint_parcel(step, &footprint) : NULL;
    if (parcel && !pack(step, subject, &loads, snapshot, parcel)) parcel = NULL;
    if (parcel) footprint_keep(step->cache, parcel);
    capture_finish(arena, subject->program, subject->jdk, snapshot);
    return (Capture){snapshot, .parcel = parcel};
}

Capture cache_capture(Arena *arena, Cache *cache, const Subject *subject, Error *error) {
    Step step;
    if (!begin(arena, cache, subject, &step)) return run_untraced(arena, subject, error);
    const char *guide = guide_of(arena, subject->program, subject->earlier);
    const Parcel *parcel = footprint_find(&step, follows_guide, guide);
    Capture kept = parcel ? unpack(&step, subject, parcel) : (Capture){0};
    return kept.snapshot ? kept : run_traced(&step, subject, error);
}

Capture cache_derive(Arena *arena, Cache *cache, const Subject *subject, const Capture *twin) {
    Step step;
    bool is_same =
        twin->parcel && begin(arena, cache, subject, &step) && footprint_holds(&step, twin->parcel);
    return is_same ? unpack(&step, subject, twin->parcel) : (Capture){0};
}

// Threads may happen to agree twice, and differ the third time.
static bool is_same_code(const Snapshot *first, const Snapshot *second) {
    Arena scratch = {0};
    Policy policy = policy_default();
    CaseReport report = {0};
    compare_snapshots(&scratch, first, second, &policy, false, &report);
    bool is_same = !report.errors.count && !report.is_threaded;
    vec_each (method, report.methods)
        is_same &= method->status == STATUS_IDENTICAL && !method->findings.count;
    arena_free(&scratch);
    return is_same;
}

Capture cache_repeat(Arena *arena, Cache *cache, const Subject *subject, Capture *first,
                     Error *error) {
    if (first->is_steady) return *first;
    Step step;
    if (!begin(arena, cache, subject, &step)) return run_untraced(arena, subject, error);
    Capture second = run_traced(&step, subject, error);
    // One with no parcel may have changed what it read, and then do something else the next time.
    first->is_steady = second.parcel && is_same_code(first->snapshot, second.snapshot);
    if (first->is_steady && first->parcel) {
        Parcel steady = *first->parcel;
        steady.parts.capacity = 0; // so that the addition goes to a copy
        parcel_add_string(arena, &steady, "steady", "");
        footprint_keep(cache, &steady);
    }
    return second;
}
