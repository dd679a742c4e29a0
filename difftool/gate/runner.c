// Runs a plan's tasks side by side, and tells how far they are.
#include "difftool/gate/plan.h"

#include "difftool/os/interrupt.h"
#include "difftool/os/parallel.h"

#include <pthread.h>

typedef struct {
    Arena *arena;
    const Plan *plan;
    TaskFunction *function;
    void *context;
    pthread_mutex_t lock; // over `arena` and what follows
    int done, reused;
    double start, usual;        // by clock_seconds(); the cost of a task that has none
    double cost_done, cost_all; // in the tasks' seconds
    // Tasks take turns with these. An arena for each task would be mostly spare room, and the more
    // memory a process has, the longer it takes to start a JVM.
    VEC(Arena) idle;
} Runner;

// A shorter run is over before anyone could plan by an estimate.
static const double long_run_seconds = 5;

static double cost_of(const Runner *runner, const Task *task) {
    return task->seconds > 0 ? task->seconds : runner->usual;
}

// The pace so far stands for the machine, the jobs, and how much can be reused.
static const char *outlook(Arena *arena, const Runner *runner) {
    enum { MINUTE = 60 };
    int left = runner->plan->tasks.count - runner->done;
    double elapsed = clock_seconds() - runner->start;
    if (!left || elapsed < long_run_seconds) return "";
    double rest = elapsed * (runner->cost_all - runner->cost_done) / runner->cost_done;
    const char *time = rest < 1.5 * MINUTE ? arena_format(arena, "%.0f s", MAX_OF(rest, 1))
                                           : arena_format(arena, "%.0f min", rest / MINUTE);
    return arena_format(arena, "(%d reused, %d left, about %s) ", runner->reused, left, time);
}

static void run_task(void *context, int index) {
    Runner *runner = context;
    const Plan *plan = runner->plan;
    const Task *task = &plan->tasks.items[index];
    pthread_mutex_lock(&runner->lock);
    Arena own = runner->idle.count ? runner->idle.items[--runner->idle.count] : (Arena){0};
    pthread_mutex_unlock(&runner->lock);

    TaskOutcome outcome = runner->function(&own, task, index, runner->context);

    pthread_mutex_lock(&runner->lock);
    runner->done++;
    runner->reused += outcome.is_reused;
    runner->cost_done += cost_of(runner, task);
    const char *what =
        arena_format(&own, "%s%s: %s%s", outlook(&own, runner), task_title(&own, task),
                     outcome.word, outcome.is_reused ? ", reused" : "");
    if (plan->progress.on_step && !interrupt_pending())
        plan->progress.on_step(runner->done, plan->tasks.count, what);
    vec_push(runner->arena, runner->idle, own);
    pthread_mutex_unlock(&runner->lock);
}

void plan_run(Arena *arena, const Plan *plan, TaskFunction *function, void *context) {
    Runner runner = {.arena = arena,
                     .plan = plan,
                     .function = function,
                     .context = context,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .start = clock_seconds(),
                     .usual = plan_usual_seconds(plan)};
    vec_each (task, plan->tasks) runner.cost_all += cost_of(&runner, task);
    parallel_for(plan->tasks.count, plan->jobs, run_task, &runner);
    vec_each (own, runner.idle) arena_adopt(arena, own);
}
