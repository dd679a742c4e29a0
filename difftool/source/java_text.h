// The program's Java text, for display only. source_tree.h finds a class's
// file. This reads just enough of the lines that a snapshot kept, with no parser, to quote them and
// to name things as they do. Any line may be missing, so every answer has a fallback.
#pragma once

#include "difftool/model/sources.h"
#include "normalizer/method.h"

// A run of lines in the file that holds `method`.
typedef struct {
    const char *method;
    int first, last;
} LineRange;

// A loop's lines in the programmer's own code. For a loop inside the JDK, the line that calls it.
LineRange source_range_of_loop(const Sources *sources, const Method *method,
                               const SourceLoop *loop);
// The line without its indentation, or NULL.
const char *source_statement(Arena *arena, const Sources *sources, const char *method, int line);
// The lines without their indentation, up to the first that is missing.
Strings source_text_of(Arena *arena, const Sources *sources, LineRange range);
// The first line of a method that has code, or 0.
int source_first_line(const Body *body);
#define UNNAMED_ACCESS "an array access"
// "table[k]", "an index in charAt()", or else UNNAMED_ACCESS.
const char *source_name_of_access(Arena *arena, const Sources *sources, const Method *method,
                                  const Site *site);
// "mix()", or "Math.floor()" for a method of another class than `home`.
const char *callee_title(Arena *arena, const char *callee, const Body *home);
// Whether the loop was written in the JDK and inlined into the programmer's code.
bool loop_is_inside_jdk(const SourceLoop *loop);
// Like callee_title(), but a constructor's call of another is "super()" or "this()".
const char *call_title(Arena *arena, const Method *method, const char *callee, const Site *site);
// "go" in "while (go) {". NULL if the line has no such loop, or if it is `while (true)`.
const char *source_while_condition(Arena *arena, const char *line);
