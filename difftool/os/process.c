// The program gets a process group of its own, and a mark in its environment. The group takes the
// signals; the mark finds descendants that left the group, as daemons do.
#include "difftool/os/process.h"

#include "difftool/os/files.h"
#include "difftool/os/interrupt.h"
#include "difftool/os/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum {
    POLL_MILLISECONDS = 20,
    GRACE_SECONDS = 3, // for a JVM to finish its log after SIGTERM
    MAX_OUTPUT_BYTES = 4 * 1024 * 1024,
    SHOWN_OUTPUT_BYTES = 6000,
    CANNOT_START = 127,
};

typedef enum { ENDED, DONE, TIMED_OUT, INTERRUPTED } Outcome;

typedef struct {
    pid_t pid;
    int pipe; // -1 once it has closed
    bool reaped;
    int status;
    const char *mark;
    Text output;
} Child;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const char *path_of_program(Arena *arena) {
    const char *path = platform_program(arena);
    return path ? path_real(arena, path) : NULL;
}

const char *shell_quoted(Arena *arena, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (*word && !word[strspn(word, plain)]) return word;
    Text text = text_new(arena);
    text_add_char(&text, '\'');
    for (; *word; word++) text_add(&text, *word == '\'' ? "'\\''" : (char[]){*word, 0});
    text_add_char(&text, '\'');
    return text.data;
}

static const char *override_for(const Command *command, const char *name) {
    size_t length = strcspn(name, "="); // `name` may be a whole "NAME=value"
    const char *last = NULL;
    vec_each (entry, command->environment) {
        if (*entry && strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') last = *entry;
    }
    return last;
}

const char *command_variable(const Command *command, const char *name) {
    const char *entry = override_for(command, name);
    return entry ? entry + strlen(name) + 1 : environment_value(name);
}

static Strings environment_for(Arena *arena, const Command *command, const char *mark) {
    Strings entries = {0};
    for (char **entry = environ; *entry; entry++) {
        if (!override_for(command, *entry)) vec_push(arena, entries, *entry);
    }
    vec_each (entry, command->environment) {
        if (override_for(command, *entry) == *entry) vec_push(arena, entries, *entry);
    }
    vec_push(arena, entries, mark);
    vec_push(arena, entries, NULL);
    return entries;
}

// Between fork and exec only async-signal-safe calls are allowed, since other threads may run.
_Noreturn static void exec_child(const char *program, const Strings *arguments,
                                 const Strings *environment, const char *folder, int output) {
    setpgid(0, 0);
    platform_end_with_parent();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    bool ready = dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
                 dup2(output, STDERR_FILENO) >= 0;
    if (ready && (!folder || chdir(folder) == 0))
        execve(program, (char *const *)arguments->items, (char *const *)environment->items);
    static const char message[] = "it could not be started\n";
    _exit(write(output, message, sizeof message - 1) < 0 ? CANNOT_START - 1 : CANNOT_START);
}

static const char *find_program(Arena *arena, const Command *command) {
    const char *name = command->arguments.items[0];
    const char *path = strchr(name, '/')
                           ? path_join(arena, command->folder ? command->folder : ".", name)
                           : path_find_program(arena, name, command_variable(command, "PATH"));
    return path && file_is_program(path) ? path_absolute(arena, path) : NULL;
}

static bool start(Arena *arena, const Command *command, Child *child, Error *error) {
    static atomic_uint serial;
    if (command->folder && !file_is_folder(command->folder))
        return fail(error, "%s: there is no such folder to run %s in. Check the path.",
                    command->folder, command->purpose);
    const char *program = find_program(arena, command);
    if (!program)
        return fail(
            error,
            "%s: there is no such program, or it is not executable. Check its name and PATH.",
            command->arguments.items[0]);
    child->mark = arena_format(arena, "JITGATE_RUN_%d_%u=1", (int)getpid(), serial++);
    Strings arguments = {0}, environment = environment_for(arena, command, child->mark);
    strings_append(arena, &arguments, &command->arguments);
    vec_push(arena, arguments, NULL);

    int ends[2];
    if (platform_pipe(ends) != 0)
        return fail(error, "cannot start %s: %s. Raise the limit on open files.", command->purpose,
                    strerror(errno));
    child->pid = fork();
    if (child->pid == 0) exec_child(program, &arguments, &environment, command->folder, ends[1]);
    int cause = errno;
    close(ends[1]);
    if (child->pid < 0) {
        close(ends[0]);
        return fail(error, "cannot start %s: %s. Try fewer --jobs.", command->purpose,
                    strerror(cause));
    }
    child->pipe = ends[0];
    setpgid(child->pid, child->pid); // as the child does, since either may run first
    return true;
}

// Waits a moment for output. Returns whether there was any.
static bool read_output(Child *child, int milliseconds) {
    struct pollfd watched = {.fd = child->pipe, .events = POLLIN};
    // The pipe closes just before the program exits, so then it is worth looking again soon.
    if (poll(&watched, 1, child->pipe < 0 ? MIN_OF(milliseconds, 1) : milliseconds) <= 0)
        return false;
    char block[16384];
    ssize_t size = read(child->pipe, block, sizeof block);
    if (size <= 0) {
        close(child->pipe);
        child->pipe = -1;
        return false;
    }
    for (char *nul = block; (nul = memchr(nul, '\0', (size_t)(block + size - nul)));) *nul = ' ';
    if (child->output.length > MAX_OUTPUT_BYTES) {
        memmove(child->output.data, child->output.data + child->output.length - SHOWN_OUTPUT_BYTES,
                SHOWN_OUTPUT_BYTES);
        text_truncate(&child->output, SHOWN_OUTPUT_BYTES);
    }
    text_add_bytes(&child->output, block, (size_t)size);
    return true;
}

static bool has_ended(Child *child) {
    if (!child->reaped) child->reaped = waitpid(child->pid, &child->status, WNOHANG) != 0;
    return child->reaped;
}

static Outcome watch(const Command *command, Child *child) {
    double deadline = clock_seconds() + command->timeout_seconds;
    for (;;) {
        read_output(child, POLL_MILLISECONDS);
        if (interrupt_pending()) return INTERRUPTED;
        if (has_ended(child)) return ENDED;
        if (command->is_done && command->is_done(command->context, child->output.data)) return DONE;
        if (clock_seconds() > deadline) return TIMED_OUT;
    }
}

// Sends a signal (or with 0, none) to every process that has the mark. Returns how many there are.
static int signal_marked(const Child *child, int number) {
    Arena scratch = {0};
    int count = 0;
    Ints marked = platform_processes_with(&scratch, child->mark);
    vec_each (pid, marked) count += kill(*pid, number) == 0;
    arena_free(&scratch);
    return count;
}

// Returns whether every process ended in time.
static bool signal_all(Child *child, int number) {
    assert(child->pid > 0); // 0 would signal jitgate's own group, and the shell with it
    kill(-child->pid, number);
    double deadline = clock_seconds() + GRACE_SECONDS;
    for (int left = signal_marked(child, number); left || !has_ended(child);
         left = signal_marked(child, 0)) {
        if (clock_seconds() > deadline) return false;
        if (!read_output(child, POLL_MILLISECONDS) && child->pipe < 0)
            poll(NULL, 0, POLL_MILLISECONDS / 4);
    }
    return true;
}

static void stop(Child *child) {
    if (!signal_all(child, SIGTERM)) signal_all(child, SIGKILL);
    kill(-child->pid, SIGKILL); // for those that dropped the mark
    for (int blocks = 0; blocks < 64 && read_output(child, 0);) blocks++;
    if (child->pipe >= 0) close(child->pipe);
}

static const char *last_output(Arena *arena, const Command *command, const Text *output) {
    const char *start = output->data + MAX_OF(output->length - SHOWN_OUTPUT_BYTES, 0);
    // Maven writes colours into a pipe, even in batch mode.
    Text plain = text_new(arena);
    for (const char *at = start; *at;) {
        size_t colour = colour_length(at);
        if (!colour) text_add_char(&plain, *at);
        at += colour ? colour : 1;
    }
    Strings lines = strings_split(arena, plain.data, "\r\n");
    Text shown = text_new(arena);
    vec_each (line, lines) {
        if (command->is_noise && command->is_noise(*line)) continue;
        if (!starts_with(*line, "Picked up JAVA_TOOL_OPTIONS"))
            text_format(&shown, "\n  | %s", *line);
    }
    if (!shown.length) return "It printed nothing.";
    return arena_format(arena, "%s output:%s", start > output->data ? "The end of its" : "Its",
                        shown.data);
}

static bool check_outcome(Arena *arena, const Command *command, const Child *child, Outcome outcome,
                          Error *error) {
    bool exited_well = WIFEXITED(child->status) && WEXITSTATUS(child->status) == 0;
    if (outcome == DONE || (outcome == ENDED && exited_well)) return true;
    const char *output = last_output(arena, command, &child->output);
    if (outcome == INTERRUPTED)
        return fail(error, "%s was interrupted. %s", command->purpose, output);
    if (outcome == TIMED_OUT)
        return fail(error,
                    "%s did not finish within the time limit of %d s. Make it shorter, or raise "
                    "--timeout (`timeout:` in jitgate.yml). %s",
                    command->purpose, command->timeout_seconds, output);
    if (WIFSIGNALED(child->status))
        return fail(error, "%s was killed by signal %d. %s", command->purpose,
                    WTERMSIG(child->status), output);
    return fail(error, "%s failed with exit code %d. %s", command->purpose,
                WEXITSTATUS(child->status), output);
}

bool process_run(Arena *arena, const Command *command, const char **output, Error *error) {
    Child child = {.output = text_new(arena)};
    interrupt_defer();
    bool succeeded =
        interrupt_pending() ? fail(error, "interrupted") : start(arena, command, &child, error);
    if (succeeded) {
        Outcome outcome = watch(command, &child);
        if (outcome == DONE) kill(child.pid, SIGKILL);
        stop(&child);
        succeeded = check_outcome(arena, command, &child, outcome, error);
    }
    interrupt_allow();
    if (output) *output = child.output.data;
    return succeeded;
}
