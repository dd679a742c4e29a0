#include "difftool/cli/output.h"

#include "difftool/cli/view.h"
#include "difftool/os/files.h"
#include "difftool/os/interrupt.h"
#include "difftool/report/digest.h"
#include "difftool/view/code_columns.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool progress_line_is_open, has_reported;

bool output_check_options(Arena *arena, const Arguments *arguments, Error *error) {
    const char *colour = option_value(arguments, OPTION_COLOR);
    if (colour && !is_one_of(colour, "auto always never"))
        return fail(error, "--color takes auto, always or never, not '%s'.", colour);
    return view_read(arguments, false, &(View){0}, error) &&
           destinations_read(arena, arguments, &(Destinations){0}, error);
}

static bool is_capable_terminal(int descriptor) {
    return isatty(descriptor) && !same(environment_value("TERM"), "dumb");
}

static bool is_text(const Destination *destination) {
    return same(destination->format->name, "text");
}

static Page page_for(Arena *arena, const Arguments *arguments, const Destination *destination) {
    const char *choice = option_value(arguments, OPTION_COLOR);
    bool on_terminal = !destination->path && is_capable_terminal(STDOUT_FILENO);
    bool suits = on_terminal && !environment_value("NO_COLOR");
    Page page = {text_new(arena)};
    page.colour =
        is_text(destination) && (same(choice, "always") || (suits && !same(choice, "never")));
    view_read(arguments, on_terminal, &page.view, &(Error){0}); // checked at the start
    return page;
}

Page output_page(Arena *arena, const Arguments *arguments) {
    return page_for(arena, arguments,
                    &(Destination){format_named("text"), destination_file(arguments)});
}

static void close_progress_line(void) {
    if (progress_line_is_open) fputs("\r\033[K", stderr);
    progress_line_is_open = false;
}

bool output_print(const Text *text, Error *error) {
    close_progress_line();
    bool written = fwrite(text->data, 1, (size_t)text->length, stdout) == (size_t)text->length &&
                   fflush(stdout) == 0;
    return written ||
           fail(error, "cannot write to standard output: %s. Use -o FILE, or check where it leads.",
                strerror(errno));
}

static bool write_to(const char *path, const Text *text, Error *error) {
    close_progress_line();
    return path ? file_replace(path, text->data, (size_t)text->length, error)
                : output_print(text, error);
}

bool output_write(const Arguments *arguments, const Text *text, Error *error) {
    return write_to(destination_file(arguments), text, error);
}

void output_message(const char *message) {
    close_progress_line();
    Arena scratch = {0};
    Page page = {text_new(&scratch)};
    page_add(&page, STYLE_PLAIN, "jitgate: ");
    page_paragraph(&page, 0, message);
    fputs(page.text.data, stderr);
    arena_free(&scratch);
}

// Errors go to standard error too, since the report may go to a file or to a program.
static void repeat_errors(Arena *arena, const Report *report) {
    Problems problems = digest_problems(arena, report);
    vec_each (problem, problems)
        output_message(arena_format(arena, "%s%s%s", problem->scope, *problem->scope ? ": " : "",
                                    problem->message));
}

// A report that cannot be written does not keep the others from being written.
static bool write_each(const Arguments *arguments, const Destinations *destinations,
                       const Result *result, Error *error) {
    bool all_written = true;
    vec_each (destination, *destinations) {
        Arena scratch = {0};
        Page page = page_for(&scratch, arguments, destination);
        Error problem;
        bool rendered = format_render(destination->format, &page, result, error);
        if (rendered && !write_to(destination->path, &page.text, &problem)) {
            if (!all_written) output_message(error->message);
            all_written = fail(error, "%s", problem.message);
        }
        arena_free(&scratch);
        if (!rendered) return false;
        has_reported = true;
    }
    return all_written;
}

bool output_result(Arena *arena, const Arguments *arguments, const Result *result, Error *error) {
    Destinations destinations;
    return destinations_read(arena, arguments, &destinations, error) &&
           write_each(arguments, &destinations, result, error);
}

static bool is_read_on_screen(const Destinations *destinations) {
    vec_each (destination, *destinations) {
        if (is_text(destination) && !destination->path)
            return isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    }
    return false;
}

Verdict output_report(Arena *arena, const Arguments *arguments, Report *report, const char *footer,
                      Error *error) {
    Destinations destinations;
    if (!destinations_read(arena, arguments, &destinations, error)) return VERDICT_UNKNOWN;
    if (!is_read_on_screen(&destinations) || interrupt_pending()) repeat_errors(arena, report);
    if (interrupt_pending()) return VERDICT_UNKNOWN;
    if (option_value(arguments, OPTION_ASM)) code_spell_out(arena, report);
    return write_each(arguments, &destinations, &(Result){RESULT_COMPARISON, report, footer}, error)
               ? report_verdict(report)
               : VERDICT_UNKNOWN;
}

void output_failure(Arena *arena, const Arguments *arguments, const char *message) {
    Destinations all, told = {0};
    Error error;
    if (has_reported || interrupt_pending() || !destinations_read(arena, arguments, &all, &error))
        return;
    vec_each (destination, all) {
        if (destination->is_extra || !is_one_of(destination->format->name, "text json"))
            vec_push(arena, told, *destination);
    }
    Report report = {0};
    vec_push(arena, report.errors, message);
    if (!write_each(arguments, &told, &(Result){RESULT_COMPARISON, &report}, &error))
        output_message(error.message);
}

static void show_step(int done, int total, const char *what) {
    Arena scratch = {0};
    Page page = {text_new(&scratch)};
    struct winsize window = {0};
    page_add(&page, STYLE_PLAIN, "[%d/%d] %s", done, total, what);
    if (is_capable_terminal(STDERR_FILENO)) {
        int width =
            ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
        fprintf(stderr, "\r\033[K%.*s", width - 1, page.text.data);
        progress_line_is_open = true;
    } else {
        fprintf(stderr, "%s\n", page.text.data);
    }
    arena_free(&scratch);
}

Progress output_progress(const Arguments *arguments) {
    return (Progress){option_value(arguments, OPTION_QUIET) ? NULL : show_step};
}
