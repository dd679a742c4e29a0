// The sentences and names that every format shares.
#pragma once

#include "difftool/model/report.h"

// "FAIL: 2 regressions in the generated code."
const char *wording_verdict(Arena *arena, const Report *report);
// What it means that nothing changed; NULL if something did, or was not checked.
const char *wording_all_clear(const Report *report);
// "Methods: 3 identical, 1 changed. Also 1 warning.", or "".
const char *wording_totals(Arena *arena, const Report *report);
// "case add, JDK 21.0.5", or "".
const char *wording_case(Arena *arena, const CaseReport *entry);
// A method's name without its signature.
const char *wording_method(Arena *arena, const char *name);
// "K.java:6", or the file alone if the line is unknown.
const char *wording_place(Arena *arena, const char *file, int line);
// What became of a method that is not identical and has no finding: "is gone".
const char *wording_quiet_method(Arena *arena, const MethodReport *method);
// "Note (3 cases): ...". The same note on many cases, as in a JDK upgrade, is given once.
Strings wording_notes(Arena *arena, const Report *report);
