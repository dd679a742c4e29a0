// The methods of an explanation as one table, which says where to look.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/method.h"

// Checks, calls, allocations and locks count only inside loops. The last three, and all calls,
// count for a method whose code was not seen. X(enumerator, heading)
#define TALLIES(X)                                                                                 \
    X(TALLY_LOOPS, "loops")                                                                        \
    X(TALLY_VECTORIZED, "vectorized")                                                              \
    X(TALLY_CHECKS, "checks")                                                                      \
    X(TALLY_CALLS, "calls")                                                                        \
    X(TALLY_ALLOCATIONS, "allocations")                                                            \
    X(TALLY_LOCKS, "locks")                                                                        \
    X(TALLY_INSTRUCTIONS, "instructions")                                                          \
    X(TALLY_DEOPTIMIZATIONS, "deoptimizations")                                                    \
    X(TALLY_INLINED, "inlined")                                                                    \
    X(TALLY_INTRINSICS, "intrinsics")

typedef enum { TALLIES(AS_ENUMERATOR) TALLY_COUNT } Tally;

typedef struct {
    const char *name;            // "K::mix (OSR) in add"
    const char *with_parameters; // for when another row has that name
    int tallies[TALLY_COUNT];
    int number; // the caller's own, by which it finds the method again
} OverviewRow;

typedef struct {
    bool lacks_code; // it is of a compile log alone
    VEC(OverviewRow) rows;
} Overview;

void overview_add(Arena *arena, Overview *overview, const Snapshot *snapshot, const Method *method);
// Puts the likeliest to be costly first, and tells overloads apart.
void overview_rank(Arena *arena, Overview *overview);
// The tallies that the table has.
Ints overview_columns(Arena *arena, const Overview *overview);
const char *tally_heading(Tally tally);
// What the first rows have: "the most checks, calls, allocations and locks inside loops"
const char *overview_criterion(const Overview *overview);

enum { OVERVIEW_ROWS = 25 }; // where there is no scrolling

// "There are 80 compiled bodies. These 25 have the most ...:"
const char *overview_title(Arena *arena, const Overview *overview);
// The headings and then the first rows, with the method last in each.
Strings overview_cells(Arena *arena, const Overview *overview, int *columns);
