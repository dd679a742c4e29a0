// Flags do not add up: one can stop the JVM or hide another's effect, so halving the whole set
// would mislead. Each is tried alone; then the pairs of those that changed the code; then all that
// did no harm together, leaving out one at a time whatever is not needed.
#include "difftool/bisect/search.h"

#include "difftool/os/interrupt.h"
#include "difftool/os/parallel.h"
#include "normalizer/method.h"

#include <pthread.h>

enum { MAX_PAIRED = 12 }; // 66 pairs

// What flags do on the bad JDK: stop the run or hide the code; nothing; change the code and leave
// the regression; or remove it.
typedef enum { UNUSABLE, NO_EFFECT, OTHER_CODE, GOOD_CODE } Effect;

typedef struct {
    Strings flags;
    Effect effect;
} Attempt;

typedef VEC(Attempt) Attempts;

typedef struct {
    Arena *arena;
    const Search *search;
    Bisection *result;
    const Program *program;
    const Jdk *bad;
    const Snapshot *good_run, *bad_run;
    bool code_is_worse; // and not only the time
    SearchCache cache;
    pthread_mutex_t lock; // over the arena, the cache and the result
    Attempts *batch;      // what the threads are working on
    int left;             // an estimate of the runs to come
} Searcher;

static int count_calls(const Snapshot *snapshot) {
    Arena scratch = {0};
    Error ignored; // it has been compared, so it can be analysed
    int count = 0;
    EntryList chosen = snapshot_chosen(&scratch, snapshot);
    vec_each (entry, chosen) {
        const Method *method = method_analyse(&scratch, (*entry)->body, &ignored);
        count += method ? method->calls.count : 0;
    }
    arena_free(&scratch);
    return count;
}

static Effect effect_of(Arena *arena, const Searcher *searcher, const Snapshot *run) {
    CaseReport against_good, against_bad;
    Error ignored;
    if (!run || !snapshot_has_chosen(run, "*") ||
        !search_compare(arena, searcher->search, searcher->good_run, run, &against_good, &ignored))
        return UNUSABLE;
    // A flag that turns the slow code into a call has hidden it, not fixed it.
    int calls = count_calls(run);
    if (calls > count_calls(searcher->good_run) && calls > count_calls(searcher->bad_run))
        return UNUSABLE;
    if (searcher->code_is_worse && !case_count_findings(&against_good, SEVERITY_REGRESSION))
        return GOOD_CODE;
    bool changed =
        !search_compare(arena, searcher->search, searcher->bad_run, run, &against_bad, &ignored);
    vec_each (method, against_bad.methods) changed |= method->status != STATUS_IDENTICAL;
    return changed ? OTHER_CODE : NO_EFFECT;
}

static Effect attempt(Searcher *searcher, const Strings *flags, bool may_reuse) {
    Arena scratch = {0};
    Error ignored; // a flag that stops the JVM is simply not the answer
    Program program = program_with_flags(&scratch, searcher->program, flags);
    const char *variant = strings_join(&scratch, flags, " ");
    const char *title =
        flags->count > 2 ? arena_format(&scratch, "%d flags together", flags->count) : variant;

    Snapshot *run = NULL;
    pthread_mutex_lock(&searcher->lock);
    if (may_reuse)
        run = search_cache_load(searcher->arena, &searcher->cache, searcher->bad, variant);
    if (searcher->left) searcher->left--;
    search_progress(searcher->search, searcher->result, searcher->left, title);
    searcher->result->reused += run != NULL;
    searcher->result->captures++;
    pthread_mutex_unlock(&searcher->lock);
    if (!run) {
        run = capture_run(&scratch, &program, searcher->bad, searcher->good_run, &ignored);
        pthread_mutex_lock(&searcher->lock);
        if (run) search_cache_save(searcher->arena, &searcher->cache, searcher->bad, variant, run);
        pthread_mutex_unlock(&searcher->lock);
    }
    if (run) run->origin = "this run";
    Effect effect = effect_of(&scratch, searcher, run);
    arena_free(&scratch);
    return effect;
}

static void attempt_at(void *context, int index) {
    Searcher *searcher = context;
    Attempt *item = &searcher->batch->items[index];
    if (!interrupt_pending()) item->effect = attempt(searcher, &item->flags, true);
}

static void attempt_all(Searcher *searcher, Attempts *attempts) {
    searcher->batch = attempts;
    searcher->left = attempts->count;
    parallel_for(attempts->count, searcher->search->jobs, attempt_at, searcher);
    searcher->batch = NULL;
}

// The first that brings the good code back in a second, fresh capture too.
static Strings first_verified(Searcher *searcher, const Attempts *attempts) {
    vec_each (item, *attempts) {
        if (item->effect == GOOD_CODE && attempt(searcher, &item->flags, false) == GOOD_CODE)
            return item->flags;
    }
    return (Strings){0};
}

static Strings try_pairs(Searcher *searcher, const Strings *flags) {
    Attempts pairs = {0};
    for (int i = 0; i < MIN_OF(flags->count, MAX_PAIRED); i++) {
        for (int j = 0; j < i; j++) {
            Attempt pair = {0};
            add_arguments(searcher->arena, &pair.flags, flags->items[j], flags->items[i]);
            vec_push(searcher->arena, pairs, pair);
        }
    }
    attempt_all(searcher, &pairs);
    return first_verified(searcher, &pairs);
}

// If the whole set works, returns a subset of it from which no one flag can be left out.
static Strings try_together(Searcher *searcher, Strings set) {
    if (set.count < 2 || attempt(searcher, &set, true) != GOOD_CODE) return (Strings){0};
    for (int index = set.count - 1; index >= 0 && !interrupt_pending(); index--) {
        Strings fewer = {0};
        for (int i = 0; i < set.count; i++) {
            if (i != index) vec_push(searcher->arena, fewer, set.items[i]);
        }
        searcher->left = index + 1;
        if (attempt(searcher, &fewer, true) == GOOD_CODE) set = fewer;
    }
    return first_verified(searcher, &(Attempts){&(Attempt){set, GOOD_CODE}, 1});
}

// `with_effect` receives the candidates, by what each does alone.
static Strings find_workaround(Searcher *searcher, const Strings *candidates,
                               Strings *with_effect) {
    Arena *arena = searcher->arena;
    Attempts singles = {0};
    vec_each (flag, *candidates) vec_push(arena, singles, (Attempt){{flag, 1}});
    attempt_all(searcher, &singles);
    vec_each (single, singles) strings_append(arena, &with_effect[single->effect], &single->flags);
    if (!searcher->code_is_worse) return (Strings){0};
    Strings found = first_verified(searcher, &singles);
    vec_each (flag, with_effect[GOOD_CODE]) {
        if (found.count && !strings_contain(&found, *flag))
            vec_push(arena, searcher->result->alternatives, *flag);
    }

    Strings combined = with_effect[OTHER_CODE];
    if (!found.count) found = try_pairs(searcher, &combined);
    if (!found.count && combined.count > 2) found = try_together(searcher, combined);
    if (found.count || !with_effect[NO_EFFECT].count) return found;
    // A flag may do nothing until another has switched off what hid it.
    strings_append(arena, &combined, &with_effect[NO_EFFECT]);
    return try_together(searcher, combined);
}

static const Snapshot *capture_end(Searcher *searcher, const Jdk *jdk, Error *error) {
    Arena *arena = searcher->arena;
    const char *version = version_name(arena, &jdk->version);
    search_progress(searcher->search, searcher->result, searcher->good_run ? 0 : 1,
                    arena_format(arena, "running on JDK %s", version));
    Snapshot *run = search_capture(arena, &searcher->cache, searcher->program, jdk,
                                   searcher->good_run, searcher->result, error);
    if (!run) {
        error_set(error, "JDK %s: %s", version, error->message);
        return NULL;
    }
    run->origin = arena_format(arena, "JDK %s", version);
    vec_push(arena, searcher->result->examined, version);
    return run;
}

static bool compare_ends(Searcher *searcher, const Jdk *good, Step *step, Error *error) {
    searcher->good_run = capture_end(searcher, good, error);
    if (searcher->good_run) searcher->bad_run = capture_end(searcher, searcher->bad, error);
    if (!searcher->bad_run) return false;
    const char **versions = searcher->result->examined.items;
    *step = (Step){versions[0], versions[1], good->home, searcher->bad->home};
    TimedSide old = {searcher->program, good, searcher->good_run};
    TimedSide new = {searcher->program, searcher->bad, searcher->bad_run};
    if (!search_judge(searcher->arena, searcher->search, &old, &new, searcher->result,
                      &step->report, error))
        return false;
    int regressions = case_count_findings(&step->report, SEVERITY_REGRESSION);
    searcher->code_is_worse = regressions > case_fails_by_timing(&step->report);
    return true;
}

// A flag that left the code as it was is not worth the seconds.
static void time_flags(const Searcher *searcher, const Strings *with_effect, double loss) {
    FlagSets sets = {0};
    const Strings *workaround = &searcher->result->workaround;
    if (workaround->count > 1) vec_push(searcher->arena, sets, *workaround);
    for (Effect effect = GOOD_CODE; effect >= OTHER_CODE; effect--) {
        vec_each (flag, with_effect[effect]) vec_push(searcher->arena, sets, (Strings){flag, 1});
    }
    TimedSide bad = {searcher->program, searcher->bad, searcher->bad_run};
    measure_recoveries(searcher->arena, searcher->search, &bad, loss, &sets, searcher->result);
}

static bool search_flags(Searcher *searcher, const Jdk *good, Error *error) {
    Step step;
    Strings candidates = {0};
    if (!compare_ends(searcher, good, &step, error)) return false;
    if (!case_count_findings(&step.report, SEVERITY_REGRESSION)) return true;
    vec_push(searcher->arena, searcher->result->losses, step);
    if (!candidate_flags(searcher->arena, good, searcher->bad, searcher->good_run,
                         searcher->bad_run, &candidates, error))
        return false;
    searcher->result->flags_tried = candidates.count;
    Strings with_effect[GOOD_CODE + 1] = {0};
    searcher->result->workaround = find_workaround(searcher, &candidates, with_effect);
    if (step.report.timing.result == TIMING_SLOWER)
        time_flags(searcher, with_effect, step.report.timing.ratio);
    if (interrupt_pending())
        return fail(error, "interrupted. Run the same command again to resume.");
    search_cache_finish(&searcher->cache);
    return true;
}

bool bisect_flags(Arena *arena, const Search *search, const Jdk *good, const Jdk *bad,
                  Bisection *result, Error *error) {
    *result = (Bisection){.searched_flags = true};
    // The older JDK's class files run on both.
    const Jdk *older = version_compare(&good->version, &bad->version) <= 0 ? good : bad;
    Program *program = program_prepare(arena, &search->one.workload, older, error);
    if (!program) return false;
    Searcher searcher = {arena, search, result, program, bad, .lock = PTHREAD_MUTEX_INITIALIZER};
    searcher.cache = search_cache_open(arena, program, true, search->fresh);
    bool searched = search_flags(&searcher, good, error);
    program_release(program);
    return searched;
}
