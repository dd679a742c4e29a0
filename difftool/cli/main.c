#include "difftool/cli/help.h"
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/os/interrupt.h"
#include "difftool/os/parallel.h"
#include "difftool/os/platform.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define AS_FUNCTION(enumerator, name, function, ...) function,
static CommandFunction *const functions[] = {COMMANDS(AS_FUNCTION)};

// It may run on any thread, and must not allocate.
static void on_exhaustion(void) {
    fputs("jitgate: out of memory. Choose fewer methods with --method, or run fewer --jobs.\n",
          stderr);
    _exit(VERDICT_UNKNOWN);
}

static Verdict run_command(Arena *arena, Arguments *arguments, Error *error) {
    // Whatever is wrong with the options is said before any long work is done.
    int threads = 0;
    if (!output_check_options(arena, arguments, error)) return VERDICT_UNKNOWN;
    if (!option_number(arguments, OPTION_JOBS, &threads, error)) return VERDICT_UNKNOWN;
    parallel_set_width(threads);
    setup_sole_case(arena, arguments);
    bool has_strays = arguments->operands.count && concerns(WITHOUT_OPERANDS, arguments->command);
    Verdict verdict = has_strays ? misuse(arguments, error, "this command takes no operands.")
                                 : functions[arguments->command](arena, arguments, error);
    if (verdict == VERDICT_UNKNOWN) output_failure(arena, arguments, error->message);
    return verdict;
}

static Verdict run(Arena *arena, Strings words, Error *error) {
    Text help = text_new(arena);
    if (!words.count) {
        help_overview(&help);
        fputs(help.data, stderr);
        return VERDICT_UNKNOWN;
    }
    bool wants_help = is_one_of(words.items[0], "help --help -h");
    if (wants_help && words.count == 1) {
        help_overview(&help);
    } else if (is_one_of(words.items[0], "version --version -version -V")) {
        help_version(&help);
    } else {
        // `jitgate help check` is `jitgate check --help`.
        if (wants_help) words = (Strings){words.items + 1, words.count - 1};
        Arguments arguments;
        bool is_valid = arguments_parse(arena, &words, &arguments, error);
        wants_help |= option_value(&arguments, OPTION_HELP) != NULL;
        if (!wants_help) output_retract(arena, &arguments);
        if (!is_valid) return VERDICT_UNKNOWN;
        if (!wants_help) return run_command(arena, &arguments, error);
        help_for_command(&help, arguments.command);
    }
    return verdict_of(output_print(&help, error));
}

int main(int count, char **words) {
    arena_on_exhaustion(on_exhaustion);
    platform_reuse_memory();
    interrupt_install();
    // A `build` or a `command` may be a build that has jitgate's plugin, which must not run it
    // again.
    setenv("JITGATE_RUNNING", "1", true);
    Arena arena = {0};
    Error error = {{0}};
    Verdict verdict = run(&arena, (Strings){(const char **)words + 1, count - 1}, &error);
    if (verdict == VERDICT_UNKNOWN && *error.message) output_message(error.message);
    arena_free(&arena);
    // Dying of the signal, now that all is cleaned up, lets a calling shell stop as well.
    if (interrupt_pending()) {
        signal(interrupt_pending(), SIG_DFL);
        raise(interrupt_pending());
    }
    return (int)verdict;
}
