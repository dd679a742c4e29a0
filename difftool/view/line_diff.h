// Diffs of lines, by libgit2's patience algorithm.
#pragma once

#include "difftool/model/report.h"

// Lines are compared by `key`, which has no line break in it, and shown as `line`.
typedef struct {
    const char *key;
    DiffLine line;
} KeyedLine;

typedef VEC(KeyedLine) KeyedLines;

// Every line of both sides. Where they agree, the new side's is shown.
DiffLines line_diff(Arena *arena, const KeyedLines *old, const KeyedLines *new);
// Keeps `context` lines around each change, and at most `longest` lines of each run of one kind.
// If any line is marked, keeps only what is near the first such, and what that replaced.
DiffLines line_diff_fold(Arena *arena, const DiffLines *lines, int context, int longest);
