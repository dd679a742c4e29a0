// History is not monotonic: an update release can regress, and is newer than the next feature
// release. So both ends of every update line are run, and halving happens only inside a line.
#include "difftool/bisect/search.h"

#include "difftool/jdk/jdk_range.h"
#include "difftool/os/interrupt.h"

#include <assert.h>

typedef struct {
    Jdk *jdk;
    const char *name;
    bool tried;
    const Snapshot *snapshot; // NULL if it was skipped
    const Program *program;   // that it ran
} Probe;

typedef struct {
    Arena *arena;
    const Search *search;
    const JdkSearchOptions *options;
    Bisection *result;
    Probe *probes;
    int count;
    Program *program;        // compiled once, by the oldest JDK that can
    VEC(Program *) programs; // with --own-javac there are more, and timing needs them all
    Map comparisons;         // by the indexes of their sides
    SearchCache cache;
    const Snapshot *first; // every later capture is warmed up the way this one was
    int left;              // an estimate of the runs to come
} Searcher;

static Snapshot *capture_on(Searcher *searcher, Jdk *jdk, Error *error) {
    const Search *search = searcher->search;
    if (jdk_release(jdk) < search->one.min_jdk) {
        error_set(error, "the case needs JDK %d or later.", search->one.min_jdk);
        return NULL;
    }
    if (!jdk_install(searcher->arena, jdk, error)) return NULL;
    bool recompile = searcher->options->own_javac && search->one.workload.kind->prepare;
    if (!searcher->program || recompile) {
        searcher->program = program_prepare(searcher->arena, &search->one.workload, jdk, error);
        if (!searcher->program) return NULL;
        vec_push(searcher->arena, searcher->programs, searcher->program);
        searcher->cache =
            search_cache_open(searcher->arena, searcher->program, true, search->fresh);
    }
    return search_capture(searcher->arena, &searcher->cache, searcher->program, jdk,
                          searcher->first, searcher->result, error);
}

// Runs a JDK unless it has been tried, and returns whether it has a capture.
static bool probe(Searcher *searcher, int index) {
    Probe *target = &searcher->probes[index];
    if (target->tried || interrupt_pending()) return target->snapshot;
    target->tried = true;
    if (searcher->left) searcher->left--;
    search_progress(searcher->search, searcher->result, searcher->left,
                    arena_format(searcher->arena, "%s JDK %s",
                                 target->jdk->java ? "running on" : "installing", target->name));
    Error error;
    Snapshot *snapshot = capture_on(searcher, target->jdk, &error);
    if (!snapshot) {
        search_skip(searcher->arena, searcher->result, target->name, error.message);
        return false;
    }
    snapshot->origin = arena_format(searcher->arena, "JDK %s", target->name);
    target->snapshot = snapshot;
    target->program = searcher->program;
    if (!searcher->first) searcher->first = snapshot;
    return true;
}

// The runnable release between the two that is nearest to their middle, or -1.
static int probe_between(Searcher *searcher, int low, int high) {
    int middle = low + (high - low) / 2;
    for (int turn = 0; turn < 2 * (high - low); turn++) {
        // 0, +1, -1, +2, -2...
        int index = middle + (turn % 2 ? (turn + 1) / 2 : -turn / 2);
        if (index > low && index < high && probe(searcher, index)) return index;
    }
    return -1;
}

// Each pair is compared once, so that a timing is paid for once and cannot contradict itself.
static const CaseReport *compare(Searcher *searcher, int low, int high, Error *error) {
    const Probe *old = &searcher->probes[low], *new = &searcher->probes[high];
    assert(old->snapshot && new->snapshot);
    const int key[] = {low, high};
    CaseReport *report = map_find(&searcher->comparisons, key, sizeof key);
    if (report) return report;
    report = NEW(searcher->arena, CaseReport);
    if (!search_judge(
            searcher->arena, searcher->search, &(TimedSide){old->program, old->jdk, old->snapshot},
            &(TimedSide){new->program, new->jdk, new->snapshot}, searcher->result, report, error))
        return NULL;
    *map_place(searcher->arena, &searcher->comparisons, key, sizeof key) = report;
    return report;
}

// A method that neither side compiles is no change between them.
static bool has_loss(const CaseReport *report) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (finding->severity != SEVERITY_REGRESSION) continue;
            if (method->status != STATUS_ADDED || finding->rule == RULE_SLOWER) return true;
        }
    }
    return false;
}

static bool differ(Searcher *searcher, int low, int high) {
    Error ignored; // it comes up again when the steps are listed
    const CaseReport *report = compare(searcher, low, high, &ignored);
    return !report || has_loss(report) || search_shows(report, SEVERITY_IMPROVEMENT);
}

// With `look_anyway`, the middle is run even if the ends agree, in case a loss was fixed between
// them.
static void halve(Searcher *searcher, int low, int high, bool look_anyway) {
    if (high - low < 2) return;
    bool changed = differ(searcher, low, high);
    if (!changed && !look_anyway && !searcher->options->exhaustive) return;
    int others = searcher->left;
    searcher->left += changed ? search_halvings(high - low) : 1;
    int middle = probe_between(searcher, low, high);
    searcher->left = others;
    if (middle < 0) return;
    halve(searcher, low, middle, false);
    halve(searcher, middle, high, false);
}

// The last of the JDKs that have the same feature release as `first`.
static int last_update_of(const Searcher *searcher, int first) {
    int release = jdk_release(searcher->probes[first].jdk), last = first;
    while (last + 1 < searcher->count && jdk_release(searcher->probes[last + 1].jdk) == release)
        last++;
    return last;
}

// Compares two neighbours among the JDKs that ran, and records a loss or a fix between them.
static bool add_step(Searcher *searcher, int low, int high, Error *error) {
    Arena *arena = searcher->arena;
    const Probe *before = &searcher->probes[low], *after = &searcher->probes[high];
    const CaseReport *report = compare(searcher, low, high, error);
    if (!report) return false;
    Step step = {before->name, after->name, before->jdk->home, after->jdk->home, .report = *report};
    for (const Probe *between = before + 1; between < after; between++)
        vec_push(arena, step.untested, between->name);
    bool is_loss = has_loss(report);
    for (int later = high + 1; is_loss && !step.fixed_in && later < searcher->count; later++) {
        if (!searcher->probes[later].snapshot) continue;
        const CaseReport *then = compare(searcher, low, later, error);
        if (!then) return false;
        if (case_fails_by_timing(report) && then->timing.result == TIMING_UNCLEAR) continue;
        if (!search_shows_too(searcher->search, report, then, SEVERITY_REGRESSION))
            step.fixed_in = searcher->probes[later].name;
    }
    if (is_loss) vec_push(arena, searcher->result->losses, step);
    if (search_shows(report, SEVERITY_IMPROVEMENT)) vec_push(arena, searcher->result->fixes, step);
    return true;
}

static bool list_steps(Searcher *searcher, Error *error) {
    Arena *arena = searcher->arena;
    Bisection *result = searcher->result;
    int untried = 0;
    bool has_code = false;
    for (int index = 0, previous = -1; index < searcher->count; index++) {
        const Probe *current = &searcher->probes[index];
        untried += !current->tried;
        if (!current->snapshot) continue;
        has_code |= snapshot_has_chosen(current->snapshot, "*");
        vec_push(arena, result->examined, current->name);
        if (previous >= 0 && !add_step(searcher, previous, index, error)) return false;
        previous = index;
    }
    if (untried)
        vec_push(
            arena, result->notes,
            arena_format(arena,
                         "%d update release%s between two that agree %s not run, so a loss that "
                         "was fixed within them would go unseen; --every-release runs them",
                         untried, plural(untried), untried == 1 ? "was" : "were"));
    if (result->examined.count < 2)
        return fail(error,
                    "fewer than two of the JDKs could run the workload, so there is nothing to "
                    "compare. JDK %s: %s",
                    result->skipped.items[0], result->skip_reasons.items[0]);
    if (has_code) return true;
    return fail(error, "no chosen method reached C2 on any of the JDKs. Run `jitgate "
                       "explain` on the workload to see why.");
}

// Two builds of one version, as of a JDK under development, are told apart by their folders.
static const char *name_of(Arena *arena, const Jdks *jdks, const Jdk *jdk) {
    const char *version = version_name(arena, &jdk->version);
    vec_each (other, *jdks) {
        if (other != jdk && version_compare(&other->version, &jdk->version) == 0)
            return arena_format(arena, "%s (%s)", version, jdk->home);
    }
    return version;
}

// In the wrong order a loss would pass for a fix, so the user must know when it is a guess.
static void note_guessed_order(Arena *arena, const Jdks *jdks, Bisection *result) {
    for (int i = 1; i < jdks->count; i++) {
        const Version *before = &jdks->items[i - 1].version, *after = &jdks->items[i].version;
        if (version_compare(before, after) != 0) continue;
        if (before->build && before->build != after->build) continue;
        const char *note =
            arena_format(arena,
                         "no build number tells the builds of JDK %s apart, so they are taken in "
                         "the order of their folders' names",
                         version_name(arena, after));
        strings_add_once(arena, &result->notes, note);
    }
}

bool bisect_jdks(Arena *arena, const Search *search, Jdks *jdks, const JdkSearchOptions *options,
                 Bisection *result, Error *error) {
    *result = (Bisection){0};
    note_guessed_order(arena, jdks, result);
    Searcher searcher = {arena, search, options, result, .count = jdks->count};
    searcher.probes = NEW_ARRAY(arena, Probe, jdks->count);
    for (int i = 0; i < jdks->count; i++)
        searcher.probes[i] = (Probe){&jdks->items[i], name_of(arena, jdks, &jdks->items[i])};
    for (int first = 0; first < jdks->count; first = last_update_of(&searcher, first) + 1)
        searcher.left += last_update_of(&searcher, first) > first ? 2 : 1;

    for (int first = 0; first < jdks->count; first = last_update_of(&searcher, first) + 1) {
        // An end that cannot be run gives way to its neighbour.
        int low = first, high = last_update_of(&searcher, first);
        while (low <= high && !probe(&searcher, low)) low++;
        while (high > low && !probe(&searcher, high)) high--;
        halve(&searcher, low, high, true);
    }
    bool is_listed = !interrupt_pending() && list_steps(&searcher, error);
    vec_each (program, searcher.programs) program_release(*program);
    if (interrupt_pending())
        return fail(error, "interrupted. Run the same command again to resume.");
    search_cache_finish(&searcher.cache);
    return is_listed;
}
