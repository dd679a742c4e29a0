#include "difftool/cli/output.h"

#include "difftool/os/files.h"
#include "difftool/os/interrupt.h"
#include "difftool/view/code_columns.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

// On a terminal, a line of progress is left unfinished, and must be erased before anything else.
static bool progress_line_is_open;
// Whether the command has come as far as a result, so that its failure needs no report of its own.
static bool has_reported;

bool output_check_options(Arena *arena, const Arguments *arguments, Error *error) {
    if (!arguments_check_choices(arena, arguments, error)) return false;
    if (!option_number(arguments, OPTION_WIDTH, &(int){0}, error)) return false;
    return destinations_read(arena, arguments, &(Destinations){0}, error);
}

// 0 if it is not known.
static int window_width(int descriptor) {
    struct winsize window = {0};
    return ioctl(descriptor, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

static bool is_capable_terminal(int descriptor) {
    return isatty(descriptor) && !same(environment_value("TERM"), "dumb");
}

static bool is_text(const Destination *destination) {
    return same(destination->format->name, "text");
}

static Page page_for(Arena *arena, const Arguments *arguments, const Destination *destination) {
    Page page = {text_new(arena)};
    bool on_terminal = !destination->path && is_capable_terminal(STDOUT_FILENO);
    const char *colour = option_value(arguments, OPTION_COLOR);
    page.colour = on_terminal && !environment_value("NO_COLOR");
    if (same(colour, "always")) page.colour = true;
    if (same(colour, "never") || !is_text(destination)) page.colour = false;

    // --width, or else on a terminal COLUMNS, or else the window's.
    Display *display = &page.display;
    const char *width = option_value(arguments, OPTION_WIDTH);
    if (!width && on_terminal) width = environment_value("COLUMNS");
    bool is_stated = width && parse_int(width, &display->width) && display->width > 0;
    if (!is_stated) display->width = on_terminal ? window_width(STDOUT_FILENO) : 0;

    const char *layout = option_value(arguments, OPTION_LAYOUT);
    if (same(layout, "side")) display->layout = LAYOUT_SIDE;
    if (same(layout, "unified")) display->layout = LAYOUT_UNIFIED;
    if (same(option_value(arguments, OPTION_SYNTAX), "att")) display->syntax = SYNTAX_ATT;
    return page;
}

Page output_page(Arena *arena, const Arguments *arguments) {
    Destination text = {format_named("text"), destination_file(arguments)};
    return page_for(arena, arguments, &text);
}

static void close_progress_line(void) {
    if (progress_line_is_open) fputs("\r\033[K", stderr);
    progress_line_is_open = false;
}

bool output_print(const Text *text, Error *error) {
    close_progress_line();
    size_t size = (size_t)text->length;
    if (fwrite(text->data, 1, size, stdout) == size && fflush(stdout) == 0) return true;
    return fail(error, "cannot write to standard output: %s. Use -o FILE, or check where it leads.",
                strerror(errno));
}

static bool write_to(const char *path, const Text *text, Error *error) {
    if (!path) return output_print(text, error);
    close_progress_line();
    return file_replace(path, text->data, (size_t)text->length, error);
}

bool output_write(const Arguments *arguments, const Text *text, Error *error) {
    return write_to(destination_file(arguments), text, error);
}

void output_message(const char *message) {
    close_progress_line();
    Arena scratch = {0};
    Page page = {text_new(&scratch)};
    page_add(&page, STYLE_PLAIN, "jitgate: ");
    page_paragraph(&page, message);
    fputs(page.text.data, stderr);
    arena_free(&scratch);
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
            // `error` holds one message, so an earlier one is printed now.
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
    if (!destinations_read(arena, arguments, &destinations, error)) return false;
    return write_each(arguments, &destinations, result, error);
}

Verdict output_report(Arena *arena, const Arguments *arguments, Report *report, const char *footer,
                      Error *error) {
    Destinations destinations;
    if (!destinations_read(arena, arguments, &destinations, error)) return VERDICT_UNKNOWN;

    // What was not checked goes to standard error too, unless the report is about to say it on the
    // same screen. An interrupted run writes no report.
    bool prints_text = false;
    vec_each (destination, destinations) prints_text |= is_text(destination) && !destination->path;
    bool is_on_screen = prints_text && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    if (!is_on_screen || interrupt_pending()) {
        Problems problems = wording_problems(arena, report);
        vec_each (problem, problems) {
            const char *scope = if_any(arena, "", problem->scope, ": ");
            output_message(arena_format(arena, "%s%s", scope, problem->message));
        }
    }
    if (interrupt_pending()) return VERDICT_UNKNOWN;

    if (option_value(arguments, OPTION_ASM)) code_spell_out(arena, report);
    report_name_overloads(arena, report);
    Result result = {RESULT_COMPARISON, report, footer};
    if (!write_each(arguments, &destinations, &result, error)) return VERDICT_UNKNOWN;
    return report_verdict(report);
}

void output_retract(Arena *arena, const Arguments *arguments) {
    if (arguments->command != COMMAND_CHECK) return;
    // The options have not been checked yet, and may be what this run fails on.
    Strings paths = {0};
    vec_push(arena, paths, destination_file(arguments));
    vec_each (value, arguments->values[OPTION_REPORT])
        vec_push(arena, paths, after_marker(*value, "="));
    vec_each (path, paths) {
        if (*path && !same(*path, "-") && file_is_replaceable(*path)) unlink(*path);
    }
}

// `merge a.json b.json -o a.json` that fails must not cost its input.
static bool is_operand(Arena *arena, const Arguments *arguments, const char *path) {
    const char *real = path_real(arena, path);
    vec_each (operand, arguments->operands) {
        if (real && same(path_real(arena, *operand), real)) return true;
    }
    return false;
}

void output_failure(Arena *arena, const Arguments *arguments, const char *message) {
    Destinations all, wanted = {0};
    Error error;
    if (has_reported || interrupt_pending()) return;
    if (!destinations_read(arena, arguments, &all, &error)) return;
    bool compares = concerns(IN(CHECK) | IN(MERGE) | IN(DIFF), arguments->command);
    vec_each (destination, all) {
        const char *path = destination->path;
        if (path && is_operand(arena, arguments, path)) continue;
        if (destination->is_extra || (compares && path) ||
            !is_one_of(destination->format->name, "text json"))
            vec_push(arena, wanted, *destination);
    }
    Report report = {0};
    vec_push(arena, report.errors, message);
    if (!write_each(arguments, &wanted, &(Result){RESULT_COMPARISON, &report}, &error))
        output_message(error.message);
}

static void show_step(int done, int total, const char *what) {
    Arena scratch = {0};
    Page page = {text_new(&scratch)};
    page_add(&page, STYLE_PLAIN, "[%d/%d] %s", done, total, what);
    if (is_capable_terminal(STDERR_FILENO)) {
        // A line that wrapped could not be erased.
        int width = window_width(STDERR_FILENO);
        fprintf(stderr, "\r\033[K%.*s", (width ? width : 80) - 1, page.text.data);
        progress_line_is_open = true;
    } else {
        fprintf(stderr, "%s\n", page.text.data);
    }
    arena_free(&scratch);
}

Progress output_progress(const Arguments *arguments) {
    return (Progress){option_value(arguments, OPTION_QUIET) ? NULL : show_step};
}
