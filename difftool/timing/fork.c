// The JVM runs under process_run() on a thread of its own, which drains its output and sees to it
// that nothing is left running. The caller's thread talks to the driver through two named pipes:
// the driver writes a line (Steps.java), and waits for a byte.
//
// A step's cost is the processor time of the whole JVM, so the collector and other threads count,
// and a busy neighbour does not. Time in which no thread was ready to run is added, so a new sleep
// or a wait for a device counts too.
#include "difftool/timing/fork.h"

#include "difftool/os/files.h"
#include "difftool/os/interrupt.h"
#include "difftool/os/platform.h"
#include "difftool/os/scheduling.h"
#include "difftool/timing/estimate.h"
#include "difftool/workload/companion.h"
#include "difftool/workload/launch.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define STACKS_THREAD "jitgate stacks" // see Stacks.java

extern const char steps_source[], stacks_source[];

enum {
    LOOK_MILLISECONDS = 4,
    EXIT_SECONDS = 10,           // for shutdown hooks, and to finish a compile log
    LEAST_TIMEOUT_SECONDS = 300, // the workload's own limit is meant for one call
    MAX_FORKS = 2,
    REPORT_BYTES = 2048,
};

bool capture_compiled_main(Arena *arena, const Program *program, const Snapshot *captured) {
    if (!program->main_class) return false;
    const char *main = arena_format(arena, "%s::main", program->main_class);
    return strings_contain(&captured->warm, main) || snapshot_has_chosen(captured, main);
}

bool fork_prepare(Launch *launch, const Snapshot *captured, bool compiles_main, const Jdk *compiler,
                  Error *error) {
    Arena *arena = launch->arena;
    launch->lowered = captured->lowered;
    launch->is_untiered = captured->is_untiered;
    launch->avoids_compiler_blackholes = snapshot_lacks_compiler_blackholes(captured);
    launch->driver = path_join(arena, launch->scratch, "driver");
    vec_push(arena, launch->flags, arena_format(arena, "-Djitgate.folder=%s", launch->scratch));
    // Compiled, the driver could inline the program.
    vec_push(arena, launch->flags, "-XX:CompileCommand=exclude,jitgate/*.*");
    // A main that loops 20,000 times is interpreted in a capture. By its fifth call C2 would have
    // compiled it, with the chosen methods inlined, and the clock would see code that nobody read.
    if (launch->program->main_class && !compiles_main)
        vec_push(arena, launch->flags,
                 arena_format(arena, "-XX:CompileCommand=exclude,%s::main",
                              launch->program->main_class));
    const Companion driver = {"compiling jitgate's driver",
                              {{"Steps.java", steps_source},
                               {"Stacks.java", stacks_source},
                               {"Driver.java", launch->program->workload.kind->driver_source}}};
    return companion_install(arena, &driver, launch->program, compiler, launch->driver, NULL,
                             error);
}

static bool is_time_to_kill(void *context, __attribute__((unused)) const char *output) {
    const Fork *fork = context;
    return fork->kill_time > 0 && clock_seconds() >= fork->kill_time;
}

static void *run(void *context) {
    Fork *fork = context;
    fork->has_succeeded = process_run(&fork->arena, &fork->command, NULL, &fork->error);
    fork->has_ended = true;
    return NULL;
}

// Open for reading and writing, a pipe does not wait for its other end.
static int make_pipe(const Launch *launch, const char *name) {
    const char *path = path_join(launch->arena, launch->scratch, name);
    return mkfifo(path, S_IRUSR | S_IWUSR) == 0 ? open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK) : -1;
}

bool fork_start(Fork *fork, const Launch *launch, const Command *command, Error *error) {
    *fork = (Fork){
        .launch = launch, .command = *command, .step_timeout_seconds = command->timeout_seconds};
    fork->reports = make_pipe(launch, "reports");
    fork->orders = make_pipe(launch, "orders");
    if (fork->reports < 0 || fork->orders < 0)
        return fail(error, "no pipe can be made in %s (%s); set TMPDIR to another folder",
                    launch->scratch, strerror(errno));
    fork->command.timeout_seconds = MAX_OF(command->timeout_seconds, LEAST_TIMEOUT_SECONDS);
    fork->command.is_done = is_time_to_kill;
    fork->command.context = fork;
    fork->has_thread = pthread_create(&fork->thread, NULL, run, fork) == 0;
    return fork->has_thread || fail(error, "no thread could be started; try fewer --jobs");
}

static Reading read_counters(int pid) {
    return (Reading){.processor = platform_processor_seconds(pid),
                     .c1 = threads_processor_seconds(pid, "C1 Compiler"),
                     .c2 = threads_processor_seconds(pid, "C2 Compiler"),
                     .stacks = threads_processor_seconds(pid, STACKS_THREAD)};
}

static void let_go(const Fork *fork) {
    ssize_t written = write(fork->orders, "\n", 1);
    assert(written == 1 && "the pipe is empty, and this process is one of its readers");
    (void)written;
}

void fork_step(Fork *fork) {
    assert(fork->state == FORK_READY);
    fork->state = FORK_IN_STEP;
    fork->step_start = read_counters(fork->pid);
    fork->step_asleep = 0;
    fork->last_look = clock_seconds();
    fork->step_deadline = fork->last_look + fork->step_timeout_seconds;
    let_go(fork);
}

static void add_cost(Cost *sum, Cost cost) {
    if (!sum->steps || cost.quickest < sum->quickest) sum->quickest = cost.quickest;
    sum->steps += cost.steps;
    sum->operations += cost.operations;
    sum->busy += cost.busy;
    sum->asleep += cost.asleep;
    sum->fixtures += cost.fixtures;
}

void fork_restart_count(Fork *fork) {
    fork->steady = (Cost){0};
    fork->first_steady_step = fork->total.steps;
}

static void end_step(Fork *fork, double operations, double scored, double elapsed) {
    Reading start = fork->step_start, end = read_counters(fork->pid);
    // A compiler thread that HotSpot has retired takes its time with it.
    double c1 = MAX_OF(end.c1 - start.c1, 0), c2 = MAX_OF(end.c2 - start.c2, 0);
    Cost cost = {.steps = 1, .operations = operations, .asleep = fork->step_asleep};
    double stacks = end.stacks - start.stacks;
    cost.busy = MAX_OF(end.processor - start.processor - c1 - c2 - stacks, 0);
    double share = scored / elapsed;
    cost.quickest = scored / operations;
    cost.fixtures = cost_seconds(cost) * (1 - share);

    fork->state = FORK_BETWEEN_STEPS;
    fork->plain_steps += share >= 0.93;
    fork->fixture_steps += share < 0.5;
    if (!fork->total.steps) fork->first = cost;
    add_cost(&fork->total, cost);
    add_cost(&fork->quiet, cost);
    add_cost(&fork->steady, cost);
    // A large program never stops compiling a method now and then, but those are not hot ones.
    bool has_new_code = c2 > 0.1 * cost.busy;
    if (has_new_code) fork->quiet = (Cost){0};
    if (has_new_code && !fork->is_forgiving) fork_restart_count(fork);
}

// The driver waits after each line, so there is never more than one.
static bool read_report(Fork *fork, Error *error) {
    char line[REPORT_BYTES];
    ssize_t size = read(fork->reports, line, sizeof line);
    if (size <= 0) return true;
    line[size - 1] = '\0';
    char *rest = line + strcspn(line, " ");
    if (starts_with(line, "failed ")) return fail(error, "%s", rest + 1);
    if (same(line, "begin")) {
        fork->state = FORK_READY;
        return true;
    }
    double first = strtod(rest, &rest), second = strtod(rest, &rest), third = strtod(rest, NULL);
    if (starts_with(line, "process ")) {
        fork->pid = (int)first;
        fork->threads = (int)second;
    } else {
        end_step(fork, first, second / 1e9, third / 1e9);
    }
    let_go(fork);
    return true;
}

static bool has_report(const Fork *fork) {
    return poll(&(struct pollfd){.fd = fork->reports, .events = POLLIN}, 1, 0) > 0;
}

// Threads are read one by one, so work that passes from one to another can slip between them. It
// seldom does so twice. A driver that waits for an answer is not the program asleep.
static void look_for_sleep(Fork *fork) {
    double now = clock_seconds();
    if (now - fork->last_look < LOOK_MILLISECONDS / 1e3) return;
    bool is_asleep = true;
    for (int look = 0; look < 2 && is_asleep; look++)
        is_asleep = process_is_asleep(fork->pid, STACKS_THREAD);
    if (is_asleep && !has_report(fork)) fork->step_asleep += now - fork->last_look;
    fork->last_look = now;
}

static bool explain_end(const Fork *fork, Error *error) {
    if (fork->has_succeeded) return fail(error, "the program calls System.exit");
    return fail(error, "%s when it was %s", error_clause(fork->launch->arena, &fork->error),
                fork->total.steps ? "repeated" : "run beside a second copy");
}

bool forks_poll(Fork *forks, int count, Error *error) {
    assert(count <= MAX_FORKS);
    struct pollfd pipes[MAX_FORKS];
    for (int i = 0; i < count; i++)
        pipes[i] = (struct pollfd){.fd = forks[i].reports, .events = POLLIN};
    poll(pipes, (nfds_t)count, LOOK_MILLISECONDS);
    if (interrupt_pending()) return fail(error, "timing was interrupted");
    for (Fork *fork = forks; fork < forks + count; fork++) {
        if (!read_report(fork, error)) return false;
        if (fork->has_ended) return explain_end(fork, error);
        if (fork->state != FORK_IN_STEP) continue;
        if (clock_seconds() > fork->step_deadline)
            return fail(error, "the work did not end within %d s when it was repeated",
                        fork->step_timeout_seconds);
        look_for_sleep(fork);
    }
    return true;
}

bool fork_is_warm(const Fork *fork) {
    // By then C2 has the benchmark method, and the harness's loop around it.
    enum { OPERATIONS_FOR_ALL_TIERS = 200000 };
    // The first step has the set-up of the whole run, and must be outvoted.
    enum { STEPS_TO_TELL_FIXTURES = 3 };
    // Lowered thresholds need this many calls, on JDK 8 and on the rest.
    enum { OLDEST_LOWERED_CALLS = 64, LOWERED_CALLS = 16 };
    // A capture gives a method this long to reach C2 before it lowers its thresholds.
    static const double quiet_seconds = 0.3, most_seconds = 4;

    const Launch *launch = fork->launch;
    if (launch->program->workload.kind->warms_up_itself) return fork->total.steps > 0;
    if (fork->total.steps < STEPS_TO_TELL_FIXTURES) return false;
    if (fork->total.operations >= OPERATIONS_FOR_ALL_TIERS) return true;
    int calls = jdk_release(launch->jdk) == OLDEST_RELEASE ? OLDEST_LOWERED_CALLS : LOWERED_CALLS;
    if (launch->lowered.count && fork->total.operations < calls) return false;
    return cost_reaches(fork->quiet, quiet_seconds) || fork_seconds(fork) >= most_seconds;
}

double fork_seconds(const Fork *fork) {
    if (!fork->pid) return 0;
    double asleep = fork->total.asleep + (fork->state == FORK_IN_STEP ? fork->step_asleep : 0);
    return platform_processor_seconds(fork->pid) + asleep;
}

void forks_stop(Fork *forks, int count) {
    for (Fork *fork = forks; fork < forks + count; fork++) {
        if (!fork->launch) continue;
        fork->kill_time = clock_seconds() + (fork->state == FORK_READY ? EXIT_SECONDS : 0);
        if (fork->orders >= 0) close(fork->orders);
    }
    for (Fork *fork = forks; fork < forks + count; fork++) {
        if (!fork->launch) continue;
        if (fork->has_thread) pthread_join(fork->thread, NULL);
        if (fork->reports >= 0) close(fork->reports);
        arena_free(&fork->arena);
    }
}
