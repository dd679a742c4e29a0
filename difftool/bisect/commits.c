// Bisects a history with merges as git does. The first bad commit is an ancestor of every bad one
// and of no good one, and each step tries the commit that splits those candidates most evenly.
#include "difftool/bisect/search.h"

#include "difftool/gate/checkout.h"
#include "difftool/os/interrupt.h"
#include "normalizer/flow/graph.h"

#include <assert.h>

// Each step counts ancestors for a sample of the candidates, so a long history costs no more.
enum { MAX_SAMPLED = 512, SHORT_ID = 12 };

typedef struct {
    bool is_candidate; // it may still be the first bad commit
    bool skipped;      // it could not be built, run or compared
    TimedSide side;    // with a snapshot once it has been run, and with a program if it is kept
} Node;

// A commit's files, and its workload there.
typedef struct {
    Checkout checkout;
    Program *program;
} Build;

typedef struct {
    Arena *arena;
    const Search *search;
    const Case *whole;
    const CommitSearchOptions *options;
    Bisection *result;
    SearchCache cache;
    Commits commits; // after the good end; parents come first, and the bad end is last
    Node *nodes;     // one for each commit
    const char *good_id;
    TimedSide good;
    VEC(Build) builds; // a search that measures runs commits again, so it keeps them to the end
    CaseReport sought; // the findings between the two ends
    Severity severity; // of those findings
} Searcher;

static Program *prepare_in(Searcher *searcher, const Checkout *checkout, Error *error) {
    Arena *arena = searcher->arena;
    const Workload *wanted = &searcher->search->one.workload;
    Case moved;
    if (!checkout_case(arena, checkout, searcher->whole, &moved)) {
        error_set(error, "it does not have the workload.");
        return NULL;
    }
    // The commit says where its files are. What to run and look at is the search's.
    Workload workload = *wanted;
    workload.root = moved.workload.root;
    workload.path = moved.workload.kind == wanted->kind ? moved.workload.path : NULL;
    workload.classpath = moved.workload.classpath;
    workload.folder = moved.workload.folder;
    if (workload.path || !wanted->path)
        return program_prepare(arena, &workload, searcher->options->jdk, error);
    error_set(error, "its case is of another kind.");
    return NULL;
}

static void release_builds(Searcher *searcher) {
    vec_each (build, searcher->builds) {
        program_release(build->program);
        checkout_close(&build->checkout);
    }
    searcher->builds.count = 0;
}

static Snapshot *build_and_capture(Searcher *searcher, const char *id, Error *error) {
    Arena *arena = searcher->arena;
    const CommitSearchOptions *options = searcher->options;
    const char *root = searcher->whole->workload.root;
    Build build = {0};
    Revision *revision = revision_open(arena, root, id, error);
    if (revision && checkout_open(arena, &build.checkout, revision, root, options->config_name,
                                  &options->build, options->force_build, options->jdk, error))
        build.program = prepare_in(searcher, &build.checkout, error);
    Snapshot *snapshot = NULL;
    if (build.program)
        snapshot = capture_run(arena, build.program, options->jdk, searcher->good.snapshot, error);
    if (!snapshot) checkout_tidy(&build.checkout, error);
    revision_close(revision);
    vec_push(arena, searcher->builds, build);
    if (!searcher->search->one.measure) release_builds(searcher);
    return snapshot;
}

// The result has no snapshot if the commit cannot be run.
static TimedSide probe(Searcher *searcher, const char *id, int left, Error *error) {
    Arena *arena = searcher->arena;
    const Jdk *jdk = searcher->options->jdk;
    bool measures = searcher->search->one.measure;
    // A commit's id stands for the contents of its files.
    const char *variant =
        arena_format(arena, "%s %s", id, strings_join(arena, &searcher->options->build, " "));
    search_progress(searcher->search, searcher->result, left,
                    arena_format(arena, "building %.*s", SHORT_ID, id));
    Snapshot *snapshot = search_cache_load(arena, &searcher->cache, jdk, variant);
    assert(!snapshot || !measures); // such a search is a fresh one
    searcher->result->reused += snapshot != NULL;
    if (!snapshot) {
        snapshot = build_and_capture(searcher, id, error);
        if (!snapshot) return (TimedSide){0};
        search_cache_save(arena, &searcher->cache, jdk, variant, snapshot);
    }
    snapshot->origin = arena_format(arena, "%.*s", SHORT_ID, id);
    searcher->result->captures++;
    vec_push(arena, searcher->result->examined, id);
    return (TimedSide){measures ? vec_last(searcher->builds).program : NULL, jdk, snapshot};
}

static bool judge(Searcher *searcher, const TimedSide *old, const TimedSide *new,
                  CaseReport *report, Error *error) {
    return search_judge(searcher->arena, searcher->search, old, new, searcher->result, report,
                        error);
}

// Marks a commit and its ancestors, and counts the candidates among them.
static int mark_ancestors(const Searcher *searcher, int index, bool *marks) {
    int count = 0;
    memset(marks, 0, (size_t)searcher->commits.count);
    marks[index] = true;
    for (; index >= 0; index--) {
        if (!marks[index]) continue;
        count += searcher->nodes[index].is_candidate;
        vec_each (parent, searcher->commits.items[index].parents) {
            assert(*parent < index);
            marks[*parent] = true;
        }
    }
    return count;
}

static int count_candidates(const Searcher *searcher) {
    int count = 0;
    for (int i = 0; i < searcher->commits.count; i++) count += searcher->nodes[i].is_candidate;
    return count;
}

// The untried candidate whose verdict is sure to rule out most of the others, or NONE.
static int choose_next(const Searcher *searcher, bool *marks) {
    int total = count_candidates(searcher), best = NONE, best_score = -1, seen = 0;
    for (int index = 0; index < searcher->commits.count; index++) {
        const Node *node = &searcher->nodes[index];
        if (!node->is_candidate || node->skipped || node->side.snapshot) continue;
        if (seen++ % (total / MAX_SAMPLED + 1)) continue;
        int below = mark_ancestors(searcher, index, marks);
        int score = MIN_OF(below, total - below);
        // Broken commits come in runs, so one beside a skipped commit is worth half as much.
        bool follows_skipped = index > 0 && node[-1].skipped;
        bool precedes_skipped = index + 1 < searcher->commits.count && node[1].skipped;
        if (!follows_skipped && !precedes_skipped) score *= 2;
        if (score <= best_score) continue;
        best_score = score;
        best = index;
    }
    return best;
}

// Returns the newest candidate, which is bad.
static int find_first_bad(Searcher *searcher) {
    bool *marks = NEW_ARRAY(searcher->arena, bool, searcher->commits.count);
    int bad = searcher->commits.count - 1;
    for (int next; !interrupt_pending() && (next = choose_next(searcher, marks)) != NONE;) {
        Node *node = &searcher->nodes[next];
        CaseReport report;
        Error error;
        TimedSide side = probe(searcher, searcher->commits.items[next].id,
                               search_halvings(count_candidates(searcher)) - 1, &error);
        node->skipped = !side.snapshot || !judge(searcher, &searcher->good, &side, &report, &error);
        bool is_bad = !node->skipped && search_shows_too(searcher->search, &searcher->sought,
                                                         &report, searcher->severity);
        // The code alone cannot clear a commit of a change that the clock found.
        bool is_untimed = !node->skipped && report.timing.result == TIMING_UNCLEAR &&
                          !timing_has_figure(&report.timing);
        if (is_untimed && !is_bad && timing_is_clear(&searcher->sought.timing)) {
            error_set(&error, "it could not be timed: %s.", report.timing.obstacle);
            node->skipped = true;
        }
        if (node->skipped) {
            search_skip(searcher->arena, searcher->result, searcher->commits.items[next].id,
                        error.message);
            continue;
        }
        node->side = side;
        if (is_bad) bad = next;
        // The first bad commit is among the ancestors of a bad one, and not among a good one's.
        mark_ancestors(searcher, next, marks);
        for (int i = 0; i < searcher->commits.count; i++)
            searcher->nodes[i].is_candidate &= marks[i] == is_bad;
    }
    assert(searcher->nodes[bad].side.snapshot);
    return bad;
}

static bool add_step(Searcher *searcher, int bad, Error *error) {
    Arena *arena = searcher->arena;
    const Commit *commits = searcher->commits.items;
    // The step starts at the nearest ancestor that was run, or else at the good end.
    Step step = {searcher->good_id, commits[bad].id, searcher->options->good, commits[bad].summary};
    const TimedSide *before = &searcher->good;
    bool *is_ancestor = NEW_ARRAY(arena, bool, searcher->commits.count);
    mark_ancestors(searcher, bad, is_ancestor);
    for (int index = 0; index < bad; index++) {
        if (searcher->nodes[index].is_candidate) vec_push(arena, step.untested, commits[index].id);
        if (!is_ancestor[index] || !searcher->nodes[index].side.snapshot) continue;
        step.before = commits[index].id;
        step.before_place = commits[index].summary;
        before = &searcher->nodes[index].side;
    }
    // The two ends have been compared already.
    step.report = searcher->sought;
    bool is_whole_range = before == &searcher->good && bad == searcher->commits.count - 1;
    if (!is_whole_range &&
        !judge(searcher, before, &searcher->nodes[bad].side, &step.report, error))
        return false;
    Bisection *result = searcher->result;
    Steps *steps = searcher->options->for_fix ? &result->fixes : &result->losses;
    vec_push(arena, *steps, step);
    return true;
}

static bool list_commits(Searcher *searcher, Error *error) {
    Arena *arena = searcher->arena;
    const char *root = searcher->whole->workload.root;
    Revision *good = revision_open(arena, root, searcher->options->good, error);
    Revision *bad = good ? revision_open(arena, root, searcher->options->bad, error) : NULL;
    bool listed = bad && revision_range(arena, good, bad, &searcher->commits, error);
    if (listed) searcher->good_id = revision_id(arena, good);
    revision_close(good);
    revision_close(bad);
    searcher->nodes = NEW_ARRAY(arena, Node, searcher->commits.count);
    for (int i = 0; i < searcher->commits.count; i++) searcher->nodes[i].is_candidate = true;
    return listed;
}

static bool probe_ends(Searcher *searcher, Error *error) {
    int steps = search_halvings(searcher->commits.count);
    Node *last = &searcher->nodes[searcher->commits.count - 1];
    searcher->good = probe(searcher, searcher->good_id, steps + 1, error);
    if (searcher->good.snapshot)
        last->side = probe(searcher, vec_last(searcher->commits).id, steps, error);
    if (!last->side.snapshot)
        return fail(error, "%s cannot be run, and both ends must be. Choose another commit. %s",
                    searcher->good.snapshot ? searcher->options->bad : searcher->options->good,
                    error->message);
    if (!snapshot_has_chosen(
            searcher->options->for_fix ? last->side.snapshot : searcher->good.snapshot, "*"))
        return fail(error, "no chosen method reached C2 at the better end. Run `jitgate explain` "
                           "on the workload to see why.");
    return judge(searcher, &searcher->good, &last->side, &searcher->sought, error);
}

static bool search_commits(Searcher *searcher, Error *error) {
    if (!list_commits(searcher, error) || !probe_ends(searcher, error)) return false;
    if (!search_shows(&searcher->sought, searcher->severity)) return true;
    int bad = find_first_bad(searcher);
    if (interrupt_pending())
        return fail(error, "interrupted. Run the same command again to resume.");
    if (!add_step(searcher, bad, error)) return false;

    Bisection *result = searcher->result;
    const CaseReport *whole = &searcher->sought;
    const CaseReport *step =
        &(searcher->options->for_fix ? result->fixes : result->losses).items->report;
    bool has_more = case_count_findings(step, searcher->severity) <
                    case_count_findings(whole, searcher->severity);
    if (timing_is_clear(&whole->timing) && timing_has_figure(&step->timing)) {
        double rest = whole->timing.ratio / step->timing.ratio;
        bool is_apart =
            step->timing.high < whole->timing.low || step->timing.low > whole->timing.high;
        has_more = is_apart && 100 * (MAX_OF(rest, 1 / rest) - 1) >
                                   searcher->search->one.policy.thresholds[RULE_SLOWER];
    }
    if (has_more)
        vec_push(searcher->arena, result->notes,
                 "the two ends differ in more than this; search again from this commit on to find "
                 "the rest");
    return true;
}

bool bisect_commits(Arena *arena, const Search *search, const Case *whole,
                    const CommitSearchOptions *options, Bisection *result, Error *error) {
    *result = (Bisection){0};
    Searcher searcher = {arena, search, whole, options, result};
    searcher.cache = search_cache_open(arena, &(Program){.workload = search->one.workload}, false,
                                       search->fresh);
    searcher.severity = options->for_fix ? SEVERITY_IMPROVEMENT : SEVERITY_REGRESSION;
    bool searched = search_commits(&searcher, error);
    release_builds(&searcher);
    return searched;
}
