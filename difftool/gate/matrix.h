// Methods by JDKs: what C2 made of each method on each JDK, and what changed from the JDK before.
#pragma once

#include "difftool/gate/plan.h"

typedef struct {
    bool has_code;
    const char *state; // without code: "skipped", "failed", "not compiled" or "absent"
    int vector_bits, checks, calls, allocations, locks;
    Strings lost, gained; // rules, against the nearest earlier JDK that ran the case
    Timing timing;        // the whole case's, against that JDK too
} Cell;

typedef struct {
    const char *case_name, *method;
    Cell *cells; // one for each JDK
} MatrixRow;

typedef struct {
    Strings jdks;
    VEC(MatrixRow) rows;
    Strings notes, errors;
    bool is_measured; // some case was timed
} Matrix;

// Runs each of the plan's cases on all of `jdks`, which are in order. Canaries are left out.
Matrix matrix_build(Arena *arena, const Plan *plan, const Jdks *jdks);
