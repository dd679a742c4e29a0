// Decides what on one side corresponds to what on the other, so that the rules compare like with
// like. Lines, bytecode indexes, names and order all move in harmless edits, so things are known by
// what they do. Java text has no say: a verdict is the same with other names, or with no source.
//
// Methods are paired first (methods.h). Within a pair, each side indexes its calls and lists its
// loops, with the statements that their code shows (statements.h). The loops are paired, also
// through moves into callees, and then their statements, which finds the loops that were split or
// fused. Allocations and locks then cancel by kind. Blocks are paired only for display (blocks.h).
#pragma once

#include "difftool/match/statements.h"
#include "difftool/model/code_view.h"
#include "difftool/model/snapshot.h"
#include "difftool/source/java_text.h"

typedef VEC(const struct MatchedLoop *) MatchedLoops;

// A source loop of one side, and its links to the other side.
typedef struct MatchedLoop {
    const Method *method;
    const SourceLoop *facts;
    bool in_callee;  // in a method that this side calls and the other does not
    LineRange lines; // for display only
    int parent;      // the side's nearest loop around it, or NONE
    Tracer *tracer;  // of its method; these two only if there is an old side
    Statements work;

    const struct MatchedLoop *partner; // its best match over there, or NULL
    // When one loop is split in two, one half is its partner and the other is a piece of it.
    const struct MatchedLoop *piece_of; // only without a partner
    MatchedLoops pieces;
    MatchedLoops unmatched_inside; // of its own side
    int depth;                     // how many of it and the loops around it are matched
} MatchedLoop;

// A side's calls, and the compile log's decisions about calls, that have one name.
typedef struct {
    Costs calls;
    VEC(const Decision *) decisions;
    int exact_calls, calls_by_name; // those that do and do not name their class
    bool has_intrinsic;
} CallGroup;

// One method on one side.
typedef struct {
    const Vm *vm;
    const Sources *sources;
    const Method *method; // the first of `bodies`, or NULL if the side has none
    Methods bodies;

    // From match_loops().
    VEC(MatchedLoop) loops;   // a parent comes before its children
    Costs allocations, locks; // the method's, and those in the other loops; `loop` indexes `loops`
    Map call_groups;
    VEC(const Decision *) landmarks; // the log's calls and array accesses, by place
    int calls_outside_loops;
    bool has_call_without_class;
} Side;

// The snapshots are searched for callees that a loop has moved into. The old side may be empty.
bool match_loops(Arena *arena, Side sides[SIDES], const Snapshot *const snapshots[SIDES],
                 Error *error);
// Those of the worse side's allocations or locks that none of the better side's accounts for.
Costs costs_added(Arena *arena, const Side *better, const Costs *before, const Side *worse,
                  const Costs *after);

// `name` is "K::mix", or "mix" for that of any class.
const CallGroup *side_calls_named(const Side *side, const char *name);
// Whether a site lies in a method that `side` inlines and `other` calls. Such code only moved.
bool is_inlined_only_on(const Side *side, const Side *other, const Site *site);
// Whether `other` has only OSR code, which does not reach as far as this cost of `side`. The cost's
// `loop` indexes the side's loops.
bool is_beyond_osr_body(const Side *side, const Side *other, const Cost *cost);

// What a site may have kept through an edit of its method. The first tells most.
typedef enum {
    PLACE_BETWEEN, // the calls or array accesses on both sides of it, and how far away they are
    PLACE_BEFORE,
    PLACE_AFTER,
    PLACE_FROM_START,
    PLACE_FROM_END,
    PLACE_TRAITS,
} PlaceTrait;

// Equal for sites of the two sides that have the trait in common. `site` may be NULL.
uint64_t side_place_of(const Side *side, const Site *site, PlaceTrait trait);

static inline bool call_names_its_class(const Cost *call) {
    return call->decision && !call->decision->is_virtual;
}

// The body to set beside the other side's body at `index`. The sides may have unequal numbers.
static inline const Method *side_body_like(const Side *side, int index) {
    return side->bodies.items[MIN_OF(index, side->bodies.count - 1)];
}

static inline const MatchedLoop *side_loop(const Side *side, int loop) {
    return loop == NONE ? NULL : &side->loops.items[loop];
}

static inline bool loop_is_unmatched(const MatchedLoop *loop) {
    return !loop->partner && !loop->piece_of;
}
