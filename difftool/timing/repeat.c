// One side under its driver, for a caller that wants to watch its steady state.
#include "difftool/timing/timing.h"

#include "difftool/capture/capture.h"
#include "difftool/timing/fork.h"

bool timing_can_repeat(const Program *program) { return program->workload.kind->driver_source; }

static bool repeat(Fork *fork, double seconds, Period *steady, Error *error) {
    // A program that has not settled after this much more time never will.
    static const double settling_seconds = 2;
    double warm_seconds = 0;
    while (forks_poll(fork, 1, error)) {
        if (fork->state != FORK_READY) continue;
        if (warm_seconds <= 0) {
            fork_restart_count(fork);
            if (fork_is_warm(fork)) warm_seconds = fork_seconds(fork);
        }
        if (cost_reaches(fork->steady, seconds)) {
            steady->until = clock_seconds();
            return true;
        }
        if (!fork->steady.steps) steady->from = clock_seconds();
        fork->is_forgiving =
            warm_seconds > 0 && fork_seconds(fork) > warm_seconds + settling_seconds;
        fork_step(fork);
    }
    return false;
}

bool timing_repeat(Launch *launch, const Snapshot *captured, double seconds, Period *steady,
                   Error *error) {
    bool compiles_main = capture_compiled_main(launch->arena, launch->program, captured);
    Command command;
    if (!fork_prepare(launch, captured, compiles_main, launch->jdk, error) ||
        !launch_logging_command(launch, &command, error))
        return false;
    Fork fork;
    bool succeeded =
        fork_start(&fork, launch, &command, error) && repeat(&fork, seconds, steady, error);
    forks_stop(&fork, 1);
    launch_remove_thread_logs(launch);
    return succeeded;
}
