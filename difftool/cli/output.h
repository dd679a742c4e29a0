// Everything that jitgate prints. Reports go to standard output or a file; progress and errors go
// to standard error.
#pragma once

#include "difftool/cli/destinations.h"
#include "difftool/gate/plan.h"

// Checks the options that say where reports go and how they look. The other functions rely on it.
bool output_check_options(Arena *arena, const Arguments *arguments, Error *error);
// A page of text for --output, or else for standard output.
Page output_page(Arena *arena, const Arguments *arguments);
// To --output, or else to standard output.
bool output_write(const Arguments *arguments, const Text *text, Error *error);
bool output_print(const Text *text, Error *error);
// Writes the result in each of the chosen formats.
bool output_result(Arena *arena, const Arguments *arguments, const Result *result, Error *error);
// The same for a comparison. Returns the exit code.
Verdict output_report(Arena *arena, const Arguments *arguments, Report *report, const char *footer,
                      Error *error);
// Removes the files that an earlier `check` left where this one's reports are to go. However this
// run ends, be it killed, `merge` and the CI server then find no pass that is not its own.
void output_retract(Arena *arena, const Arguments *arguments);
// For a command that failed before it had a result: its reports say "could not tell", so that CI
// finds neither no report nor an earlier run's pass. On standard output, --format text and json
// leave only the error.
void output_failure(Arena *arena, const Arguments *arguments, const char *message);

// A line that rewrites itself on a terminal, and plain lines elsewhere.
Progress output_progress(const Arguments *arguments);
// "jitgate: message", on standard error.
void output_message(const char *message);

static inline Verdict verdict_of(bool succeeded) {
    return succeeded ? VERDICT_PASS : VERDICT_UNKNOWN;
}
