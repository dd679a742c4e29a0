// Everything that jitgate prints. Reports go to standard output or a file; progress and errors go
// to standard error.
#pragma once

#include "difftool/cli/arguments.h"
#include "difftool/gate/plan.h"
#include "difftool/report/page.h"

// Checks --format, --color and --output, before any long work is done.
bool output_check_options(Arena *arena, const Arguments *arguments, Error *error);
bool output_is_json(const Arguments *arguments);
Page output_page(Arena *arena, const Arguments *arguments);
// To --output, or else to standard output.
bool output_write(const Arguments *arguments, const Text *text, Error *error);
bool output_print(const Text *text, Error *error);
// Writes the report in the chosen format, and returns the exit code.
Verdict output_report(Arena *arena, const Arguments *arguments, const Report *report,
                      const char *footer, Error *error);

// A line that rewrites itself on a terminal, and plain lines elsewhere.
Progress output_progress(const Arguments *arguments);
// "jitgate: message", on standard error.
void output_message(const char *message);

static inline Verdict verdict_of(bool succeeded) {
    return succeeded ? VERDICT_PASS : VERDICT_UNKNOWN;
}
