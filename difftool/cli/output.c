#include "difftool/cli/output.h"

#include "difftool/os/files.h"
#include "difftool/os/interrupt.h"
#include "difftool/report/json.h"
#include "difftool/report/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool progress_line_is_open;

static const char *output_file(const Arguments *arguments) {
    const char *path = option_value(arguments, OPTION_OUTPUT);
    return same(path, "-") ? NULL : path;
}

bool output_check_options(Arena *arena, const Arguments *arguments, Error *error) {
    const char *format = option_value(arguments, OPTION_FORMAT),
               *colour = option_value(arguments, OPTION_COLOR), *path = output_file(arguments);
    if (format && !is_one_of(format, "text json"))
        return fail(error, "this jitgate has no format '%s'. Choose text or json.", format);
    if (colour && !is_one_of(colour, "auto always never"))
        return fail(error, "--color takes auto, always or never, not '%s'.", colour);
    if (path && file_is_folder(path))
        return fail(error, "%s is a folder. Give -o the name of a file.", path);
    return !path || file_is_folder(path_folder(arena, path)) ||
           fail(error,
                "%s: cannot write it, because its folder does not exist. Make the folder first.",
                path);
}

bool output_is_json(const Arguments *arguments) {
    return same(option_value(arguments, OPTION_FORMAT), "json");
}

static bool is_capable_terminal(int descriptor) {
    return isatty(descriptor) && !same(environment_value("TERM"), "dumb");
}

Page output_page(Arena *arena, const Arguments *arguments) {
    const char *choice = option_value(arguments, OPTION_COLOR);
    bool suits = !output_file(arguments) && is_capable_terminal(STDOUT_FILENO) &&
                 !environment_value("NO_COLOR");
    return (Page){text_new(arena), same(choice, "always") || (suits && !same(choice, "never"))};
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

bool output_write(const Arguments *arguments, const Text *text, Error *error) {
    close_progress_line();
    const char *path = output_file(arguments);
    return path ? file_replace(path, text->data, (size_t)text->length, error)
                : output_print(text, error);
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
    vec_each (entry, report->cases) {
        vec_each (problem, entry->errors) {
            output_message(arena_format(arena, "%s%s%s", entry->name ? entry->name : "",
                                        entry->name ? ": " : "", *problem));
        }
    }
    if (!report_totals(report).errors && report_verdict(report) == VERDICT_UNKNOWN)
        output_message(
            "nothing was checked. Check the cases' `min_jdk`, their `methods`, and the revision.");
}

Verdict output_report(Arena *arena, const Arguments *arguments, const Report *report,
                      const char *footer, Error *error) {
    Page page = output_page(arena, arguments);
    if (output_is_json(arguments)) {
        json_finish(json_report(report), &page.text);
    } else {
        text_report(&page, report, footer);
    }
    bool shown_on_screen = !output_is_json(arguments) && !output_file(arguments) &&
                           isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    if (!shown_on_screen || interrupt_pending()) repeat_errors(arena, report);
    if (interrupt_pending()) return VERDICT_UNKNOWN;
    return output_write(arguments, &page.text, error) ? report_verdict(report) : VERDICT_UNKNOWN;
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
