// A suite may have thousands of cases, and there is time for some dozens. So each next one is the
// least like those that have run: of another class, another benchmark, another value of a
// parameter. What a run brings steers the rest. A class whose last case showed no new code, or
// failed, has to wait longer for its next.
#include "difftool/init/tryout.h"

#include "difftool/os/interrupt.h"
#include "difftool/os/parallel.h"

#include <pthread.h>

// What cases can have in common, and how it went with those that have it.
typedef struct {
    double wear; // 1 for each that was started, and more or less by its result
    double seconds;
    int runs;
} Trait;

typedef struct {
    Trait *trait;
    double weight;
} WeighedTrait;

// The first two traits of every case.
enum { TRAIT_BENCHMARK, TRAIT_CLASS };

typedef struct {
    VEC(WeighedTrait) traits;
    bool is_started;
} Standing;

typedef struct {
    Arena *arena;
    const Plan *plan;
    Tryout *tryout;
    double start, deadline;
    pthread_mutex_t lock; // over `arena`, the candidates and what follows
    Standing *standings;  // by candidate
    Map traits, lines_seen;
    int done;
} Scout;

const char *candidate_class(Arena *arena, const Candidate *candidate) {
    const Case *one = &candidate->task->one;
    const char *name = one->workload.benchmark ? one->workload.benchmark : one->name;
    const char *dot = strrchr(name, '.');
    return dot ? arena_slice(arena, name, dot) : name;
}

static void add_trait(Scout *scout, Standing *standing, const char *kind, const char *name,
                      double weight) {
    Arena *arena = scout->arena;
    const char *key = arena_format(arena, "%s %s", kind, name);
    if (!map_get(&scout->traits, key)) map_put(arena, &scout->traits, key, NEW(arena, Trait));
    vec_push(arena, standing->traits, (WeighedTrait){map_get(&scout->traits, key), weight});
}

static void find_traits(Scout *scout, const Candidate *candidate, Standing *standing) {
    const Case *one = &candidate->task->one;
    const char *benchmark = one->workload.benchmark ? one->workload.benchmark : one->name;
    add_trait(scout, standing, "benchmark", benchmark, 4);
    add_trait(scout, standing, "class", candidate_class(scout->arena, candidate), 2);
    // Classes often repeat one set of methods for other data.
    const char *dot = strrchr(benchmark, '.');
    add_trait(scout, standing, "method", dot ? dot : benchmark, 1);
    // A word tends to choose an implementation, and a number only how long it runs.
    vec_each (parameter, one->workload.parameters) {
        const char *value = after_marker(*parameter, "=");
        bool is_number = value && (is_digit(*value) || *value == '-');
        double weight = is_number ? 0.25 : 2;
        add_trait(scout, standing, "value", *parameter, weight / one->workload.parameters.count);
    }
}

// Returns NONE if all have been started.
static int start_next(Scout *scout) {
    int best = NONE;
    double highest = 0;
    for (int i = 0; i < scout->tryout->candidates.count; i++) {
        const Standing *standing = &scout->standings[i];
        if (standing->is_started) continue;
        double novelty = 0;
        vec_each (each, standing->traits) novelty += each->weight / (1 + each->trait->wear);
        if (novelty <= highest) continue;
        best = i;
        highest = novelty;
    }
    if (best == NONE) return NONE;
    scout->standings[best].is_started = true;
    vec_each (each, scout->standings[best].traits) each->trait->wear += 1;
    return best;
}

// A first capture may need several runs to find what to warm up. A baseline saves a check all but
// the last.
typedef struct {
    double first, last;
} RunStarts;

static bool run_timed(Launch *launch, void *context, Error *error) {
    RunStarts *starts = context;
    starts->last = clock_seconds();
    if (starts->first <= 0) starts->first = starts->last;
    return launch_run(launch, error);
}

static Candidate try_case(Arena *arena, const Task *task) {
    Candidate result = {task, FATE_FAILED};
    Error error;
    double start = clock_seconds();
    RunStarts starts = {0};
    Program *program = program_prepare(arena, &task->one.workload, task->jdk, &error);
    const Snapshot *snapshot =
        program ? capture_through(arena, program, task->jdk, NULL, run_timed, &starts, &error)
                : NULL;
    program_release(program);
    if (!snapshot) {
        result.failure = arena_string(arena, error.message);
    } else if (!snapshot_chosen(arena, snapshot).count) {
        result.failure = "no method reached C2";
    } else {
        result.fate = FATE_RAN;
        // Finding the hot code stands in for a check's comparison, which analyses it too.
        result.hot = hot_code_of(arena, snapshot, task->one.workload.benchmark);
        result.seconds = clock_seconds() - start - (starts.last - starts.first);
    }
    return result;
}

static void keep_result(Scout *scout, int index, const Candidate *result) {
    Arena *arena = scout->arena;
    Candidate *candidate = &scout->tryout->candidates.items[index];
    *candidate = (Candidate){result->task, result->fate, .seconds = result->seconds};
    if (result->failure) candidate->failure = arena_string(arena, result->failure);
    bool has_news = false;
    vec_each (place, result->hot) {
        HotPlace copy = *place;
        copy.method = arena_string(arena, place->method);
        vec_push(arena, candidate->hot, copy);
        const char *key = arena_format(arena, "%s:%d", place->method, place->line);
        has_news |= map_tally(arena, &scout->lines_seen, key) == 1 && place->is_product;
    }
    vec_each (each, scout->standings[index].traits) {
        each->trait->wear += has_news ? -0.25 : 1;
        each->trait->seconds += result->seconds;
        each->trait->runs += result->fate == FATE_RAN;
    }
}

static void report_progress(Scout *scout, const Candidate *candidate) {
    const Plan *plan = scout->plan;
    int done = ++scout->done;
    if (!plan->progress.on_step || interrupt_pending()) return;
    double pace = done / (clock_seconds() - scout->start);
    double expected = MAX_OF(pace * (scout->deadline - scout->start) + plan->jobs, done);
    const char *what = arena_format(scout->arena, "%s: %s", candidate->task->one.name,
                                    candidate->failure ? "failed" : "tried");
    plan->progress.on_step(done, (int)MIN_OF(expected, plan->tasks.count), what);
}

static void work(void *context, int job) {
    (void)job;
    Scout *scout = context;
    do {
        pthread_mutex_lock(&scout->lock);
        int index = start_next(scout);
        pthread_mutex_unlock(&scout->lock);
        if (index == NONE) return;

        Arena scratch = {0};
        Candidate result = try_case(&scratch, &scout->plan->tasks.items[index]);
        pthread_mutex_lock(&scout->lock);
        keep_result(scout, index, &result);
        report_progress(scout, &result);
        pthread_mutex_unlock(&scout->lock);
        arena_free(&scratch);
    } while (clock_seconds() < scout->deadline && !interrupt_pending());
}

// A case that was not tried is taken to cost what its nearest kin did.
static void guess_untried(const Scout *scout) {
    Tryout *tryout = scout->tryout;
    Trait all = {0};
    vec_each (candidate, tryout->candidates) {
        all.seconds += candidate->seconds;
        all.runs += candidate->fate == FATE_RAN;
    }
    for (int i = 0; all.runs && i < tryout->candidates.count; i++) {
        if (tryout->candidates.items[i].fate != FATE_UNTRIED) continue;
        const WeighedTrait *traits = scout->standings[i].traits.items;
        const Trait *kin = traits[TRAIT_BENCHMARK].trait;
        if (!kin->runs) kin = traits[TRAIT_CLASS].trait;
        if (!kin->runs) kin = &all;
        tryout->candidates.items[i].seconds = kin->seconds / kin->runs;
    }
}

Tryout tryout_run(Arena *arena, const Plan *plan, double seconds) {
    Tryout tryout = {.jobs = MAX_OF(MIN_OF(plan->jobs, plan->tasks.count), 1)};
    Scout scout = {.arena = arena,
                   .plan = plan,
                   .tryout = &tryout,
                   .start = clock_seconds(),
                   .deadline = clock_seconds() + seconds,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .standings = NEW_ARRAY(arena, Standing, plan->tasks.count)};
    for (int i = 0; i < plan->tasks.count; i++) {
        vec_push(arena, tryout.candidates, (Candidate){&plan->tasks.items[i]});
        find_traits(&scout, &vec_last(tryout.candidates), &scout.standings[i]);
    }
    parallel_for(tryout.jobs, tryout.jobs, work, &scout);
    guess_untried(&scout);
    return tryout;
}

int tryout_count(const Tryout *tryout, Fate fate) {
    int count = 0;
    vec_each (candidate, tryout->candidates) count += candidate->fate == fate;
    return count;
}

// As in a check, each case in its turn goes to the first job that is free.
double tryout_check_seconds(const Tryout *tryout, const bool *is_run) {
    Arena scratch = {0};
    double *busy_until = NEW_ARRAY(&scratch, double, tryout->jobs), end = 0;
    for (int i = 0; i < tryout->candidates.count; i++) {
        if (!is_run[i]) continue;
        int first = 0;
        for (int job = 1; job < tryout->jobs; job++) {
            if (busy_until[job] < busy_until[first]) first = job;
        }
        busy_until[first] += tryout->candidates.items[i].seconds;
        end = MAX_OF(end, busy_until[first]);
    }
    arena_free(&scratch);
    return tryout->listing_seconds + end;
}

double tryout_seconds_of(const Tryout *tryout, bool only_kept) {
    Arena scratch = {0};
    bool *is_run = NEW_ARRAY(&scratch, bool, tryout->candidates.count);
    for (int i = 0; i < tryout->candidates.count; i++)
        is_run[i] = !only_kept || tryout->candidates.items[i].fate == FATE_KEPT;
    double seconds = tryout_check_seconds(tryout, is_run);
    arena_free(&scratch);
    return seconds;
}
