// The sentences and names that every format shares. They are plain text, which a format escapes.
#pragma once

#include "difftool/model/report.h"

// Something that was not checked, and why.
typedef struct {
    const char *scope; // a case, or ""
    const char *message;
} Problem;

typedef VEC(Problem) Problems;

// A caveat, said once for all the cases that have it.
typedef struct {
    const Caveat *caveat;
    const char *path;
    const char *sentence; // "Weakened gate (case add): ..."
} Caution;

typedef VEC(Caution) Cautions;

// An optional part of a sentence: `text` between `before` and `after`, or "" if it is NULL or
// empty.
const char *if_any(Arena *arena, const char *before, const char *text, const char *after);

// "FAIL: 2 regressions in the generated code.", after the worst figure if there is one.
const char *wording_verdict(Arena *arena, const Report *report);
// The lines under the verdict, if any: "Methods: 3 identical, 1 changed. Also 1 warning.", and
// then the cases' figures that the verdict lacks and, if nothing changed, what that means.
Strings wording_totals(Arena *arena, const Report *report);
// The same without the cases' times, for a format that plots those.
Strings wording_totals_untimed(Arena *arena, const Report *report);
// "Note (3 cases): ...". The same note on many cases, as in a JDK upgrade, is given once.
Strings wording_notes(Arena *arena, const Report *report);
Cautions wording_cautions(Arena *arena, const Report *report);
// There is always one if the verdict is "could not tell".
Problems wording_problems(Arena *arena, const Report *report);
// "Not checked (case add): ..."
const char *wording_problem(Arena *arena, const Problem *problem);

// "case add, JDK 21.0.5", or "".
const char *wording_case(Arena *arena, const CaseReport *entry);
// "Time (case add, JDK 21.0.5): 2.4 times slower (2.3 to 2.5).", for a case that has a figure.
const char *wording_timing(Arena *arena, const CaseReport *entry);
// "an estimated 2.4 times the work"
const char *wording_estimate(Arena *arena, double ratio);
// The case after a comma, to follow a method or a place.
const char *wording_and_case(Arena *arena, const CaseReport *entry);
// "com.acme.K::mix", with its parameters if the report has another of that name.
const char *wording_method(Arena *arena, const MethodReport *method);
// Its notes, with methods named as in Java.
Strings wording_method_notes(Arena *arena, const MethodReport *method);
// "K.java:6", or the file alone if the line is unknown.
const char *wording_place(Arena *arena, const char *file, int line);

// A quiet method is not identical, and yet has no finding.
bool method_is_quiet(const MethodReport *method);
// What became of one: "is gone".
const char *wording_quiet_method(const MethodReport *method);
// It changed, and there is nothing more to say or show of it.
bool method_only_changed(const MethodReport *method);
// "255 methods changed, with no finding", if so many only changed that a line for each would bury
// the rest. Otherwise NULL.
const char *wording_crowd(Arena *arena, const Report *report);
