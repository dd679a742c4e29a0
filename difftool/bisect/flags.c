// Flags do not add up: one can stop the JVM or hide another's effect, so halving the whole set
// would mislead. Each is tried alone; then the pairs of those that changed the code; then all that
// did no harm together, leaving out one at a time whatever is not needed.
#include "difftool/bisect/bisect.h"

#include "difftool/bisect/cache.h"
#include "difftool/bisect/suspects.h"
#include "difftool/os/interrupt.h"
#include "difftool/os/parallel.h"
#include "normalizer/method.h"

#include <pthread.h>

enum { MAX_PAIRED = 12 }; // 66 pairs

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
    Cache cache;
    pthread_mutex_t lock; // over the arena, the cache and the result
    Attempts *batch;
    int left;
} Searcher;

static Strings with_unlocking(Arena *arena, const Strings *flags) {
    Strings all = strings_split(
        arena, "-XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions", " ");
    strings_append(arena, &all, flags);
    return all;
}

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

// A flag that turns the slow code into a call has hidden it, not mended it.
static bool hides_code(const Searcher *searcher, const Snapshot *run) {
    int calls = count_calls(run);
    return calls > count_calls(searcher->good_run) && calls > count_calls(searcher->bad_run);
}

static Effect effect_of(Arena *arena, const Searcher *searcher, const Snapshot *run) {
    CaseReport against_good, against_bad;
    Error ignored;
    if (!run || !snapshot_has_chosen(run, "*") ||
        !search_compare(arena, searcher->search, searcher->good_run, run, &against_good, &ignored))
        return UNUSABLE;
    if (hides_code(searcher, run)) return UNUSABLE;
    if (!case_count_findings(&against_good, SEVERITY_REGRESSION)) return GOOD_CODE;
    bool changed =
        !search_compare(arena, searcher->search, searcher->bad_run, run, &against_bad, &ignored);
    vec_each (method, against_bad.methods) changed |= method->status != STATUS_IDENTICAL;
    return changed ? OTHER_CODE : NO_EFFECT;
}

static Effect attempt(Searcher *searcher, const Strings *flags, bool may_reuse) {
    Arena scratch = {0};
    Error ignored; // a flag that stops the JVM is simply not the answer
    Program program = *searcher->program;
    program.workload = case_with_overrides(&scratch, &searcher->search->one,
                                           &(Overrides){with_unlocking(&scratch, flags)})
                           .workload;
    const char *variant = strings_join(&scratch, flags, " ");
    pthread_mutex_lock(&searcher->lock);
    Snapshot *run =
        may_reuse ? cache_load(searcher->arena, &searcher->cache, searcher->bad, variant) : NULL;
    searcher->left -= searcher->left > 0;
    search_tell(searcher->search, searcher->result, searcher->left,
                flags->count > 2 ? arena_format(&scratch, "%d flags together", flags->count)
                                 : variant);
    searcher->result->reused += run != NULL;
    searcher->result->captures++;
    pthread_mutex_unlock(&searcher->lock);
    if (!run &&
        (run = capture_run(&scratch, &program, searcher->bad, searcher->good_run, &ignored))) {
        pthread_mutex_lock(&searcher->lock);
        cache_save(searcher->arena, &searcher->cache, searcher->bad, variant, run);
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

// Returns the flags of the attempts that had the effect.
static Strings flags_with(Arena *arena, const Attempts *attempts, Effect effect) {
    Strings flags = {0};
    vec_each (item, *attempts) {
        if (item->effect == effect) strings_append(arena, &flags, &item->flags);
    }
    return flags;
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

static Strings try_pairs(Searcher *searcher, Strings *active) {
    Attempts pairs = {0};
    for (int i = 0; i < MIN_OF(active->count, MAX_PAIRED); i++) {
        for (int j = 0; j < i; j++) {
            const char *two[] = {active->items[j], active->items[i]};
            vec_push(searcher->arena, pairs,
                     (Attempt){{arena_copy(searcher->arena, two, sizeof two), 2, 2}});
        }
    }
    attempt_all(searcher, &pairs);
    return first_verified(searcher, &pairs);
}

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

static void find_workaround(Searcher *searcher, const Strings *suspects) {
    Arena *arena = searcher->arena;
    Bisection *result = searcher->result;
    Attempts singles = {0};
    vec_each (flag, *suspects) vec_push(arena, singles, (Attempt){{flag, 1}});
    attempt_all(searcher, &singles);
    result->workaround = first_verified(searcher, &singles);
    Strings working = flags_with(arena, &singles, GOOD_CODE),
            active = flags_with(arena, &singles, OTHER_CODE),
            harmless = flags_with(arena, &singles, NO_EFFECT);
    vec_each (flag, working) {
        if (result->workaround.count && !strings_contain(&result->workaround, *flag))
            vec_push(arena, result->alternatives, *flag);
    }
    Strings all = {0};
    strings_append(arena, &all, &active);
    strings_append(arena, &all, &harmless);
    if (!result->workaround.count) result->workaround = try_pairs(searcher, &active);
    if (!result->workaround.count && active.count > 2)
        result->workaround = try_together(searcher, active);
    if (!result->workaround.count && harmless.count)
        result->workaround = try_together(searcher, all);
}

static bool capture_ends(Searcher *searcher, const Jdk *good, Step *step, Error *error) {
    const Jdk *jdks[] = {good, searcher->bad};
    const Snapshot **runs[] = {&searcher->good_run, &searcher->bad_run};
    for (int i = 0; i < COUNT_OF(jdks); i++) {
        const char *name = arena_format(searcher->arena, "JDK %s",
                                        version_name(searcher->arena, &jdks[i]->version));
        search_tell(searcher->search, searcher->result, 1 - i,
                    arena_format(searcher->arena, "running on %s", name));
        Snapshot *run = cache_load(searcher->arena, &searcher->cache, jdks[i], "");
        searcher->result->reused += run != NULL;
        if (!run && (run = capture_run(searcher->arena, searcher->program, jdks[i],
                                       searcher->good_run, error)))
            cache_save(searcher->arena, &searcher->cache, jdks[i], "", run);
        if (!run) return fail(error, "%s: %s", name, error->message);
        run->origin = name;
        *runs[i] = run;
        searcher->result->captures++;
        vec_push(searcher->arena, searcher->result->examined, name + strlen("JDK "));
    }
    *step = (Step){searcher->result->examined.items[0], searcher->result->examined.items[1],
                   good->home, searcher->bad->home};
    return search_compare(searcher->arena, searcher->search, searcher->good_run, searcher->bad_run,
                          &step->report, error);
}

static bool search_flags(Searcher *searcher, const Jdk *good, Error *error) {
    Step step;
    Strings suspects = {0};
    if (!capture_ends(searcher, good, &step, error)) return false;
    if (!case_count_findings(&step.report, SEVERITY_REGRESSION)) return true;
    vec_push(searcher->arena, searcher->result->losses, step);
    if (!suspect_flags(searcher->arena, good, searcher->bad, searcher->good_run, searcher->bad_run,
                       &suspects, error))
        return false;
    searcher->result->flags_tried = suspects.count;
    find_workaround(searcher, &suspects);
    if (interrupt_pending())
        return fail(error, "interrupted. Run the same command again to resume.");
    cache_finish(&searcher->cache);
    return true;
}

bool bisect_flags(Arena *arena, const Search *search, const Jdk *good, const Jdk *bad,
                  Bisection *result, Error *error) {
    *result = (Bisection){.searched_flags = true};
    Program *program =
        program_prepare(arena, &search->one.workload,
                        version_compare(&good->version, &bad->version) <= 0 ? good : bad, error);
    if (!program) return false;
    Searcher searcher = {arena,
                         search,
                         result,
                         program,
                         bad,
                         .cache = cache_open(arena, program, true, search->fresh),
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    bool searched = search_flags(&searcher, good, error);
    program_release(program);
    return searched;
}
