// What the rules work on: one body on each side, with its loops matched. For compare/ alone.
#pragma once

#include "difftool/compare/compare.h"
#include "difftool/match/similarity.h"
#include "difftool/source/java_text.h"

typedef VEC(const struct LoopView *) LoopViews;

typedef struct LoopView {
    const Method *method;
    bool in_callee; // in a method that this side calls and the other does not
    const SourceLoop *loop;
    LineRange lines;
    Strings statements; // the text of those lines; for a loop on one line, that and its body
    const struct LoopView *partner; // its best match on the other side, or NULL
    const struct LoopView *host; // without a partner: the loop over there that has its statements
    LoopViews guests;            // the loops over there whose host this is
    int around;                  // the side's nearest loop that contains it, or NONE
    LoopViews inner_orphans;
    int depth; // how many of it and those around it are continued on the other side
} LoopView;

// A side's calls, and the compile log's decisions about calls, that have one name.
typedef struct {
    Costs calls;
    VEC(const Decision *) decisions;
    int exact_calls, calls_by_name; // those that do and do not name their class
    bool has_intrinsic;
} Namesakes;

static inline bool call_names_its_class(const Cost *call) {
    return call->decision && !call->decision->is_virtual;
}

typedef struct {
    const Snapshot *snapshot;
    const Method *method; // the first of `bodies`, or NULL if the side has none
    Methods bodies;
    VEC(LoopView) loops;
    Costs allocations, locks; // the method's, and those in the other loops; `loop` indexes `loops`
    Map namesakes;
    int calls_outside_loops;
    bool has_call_without_class;
} Side;

// What a finding was about, for telling which finding caused which.
typedef struct {
    const LoopView *loop; // on the new side, or NULL
    const Cost *cost;
} Origin;

typedef struct {
    Arena *arena;
    const Policy *policy;
    Side sides[SIDES];
    MethodReport *report;

    VEC(Origin) origins; // parallel to the report's findings
    Map reported;
    int instructions_visited; // to show the findings' code
} Comparison;

// A rule looks for what `worse` has lost against `better`. It is run once from old to new, and
// once from new to old, where what it finds is an improvement.
typedef struct {
    Comparison *comparison;
    Arena *arena;
    const Side *better, *worse;
    bool improving;
} Way;

typedef struct {
    Rule rule;
    const char *subject, *message;
    // On the worse side. Each may be NULL.
    const LoopView *loop;
    const LoopView *counterpart; // the loop on the better side
    const Site *site;
    const Cost *cost;
} Loss;

// Adds the finding with its place, source and code. Returns NULL if it is already there.
Finding *way_report(const Way *way, Loss loss);
// Adds a cause, unless `finding` is NULL or an improvement.
PRINTF_LIKE(3) void finding_add_cause(const Way *way, Finding *finding, const char *format, ...);
void side_index_calls(Arena *arena, Side *side);
// `name` is "K::mix", or "mix" for that of any class.
const Namesakes *side_namesakes(const Side *side, const char *name);
// Whether a site lies in a method that `side` inlines and `other` calls. Such code only moved.
bool side_hides(const Side *other, const Side *side, const Site *site);
// The view of one of the side's own loops, or NULL for NONE.
const LoopView *side_loop(const Side *side, int loop);
// Whether nothing on the other side continues the loop.
static inline bool loop_is_orphan(const LoopView *loop) { return !loop->partner && !loop->host; }
// "the loop at line 5"
const char *loop_title(const Way *way, const LoopView *loop, const LoopView *counterpart);
// What identifies a loop among its method's findings: the site of its exit test.
const char *loop_subject(const Way *way, const LoopView *loop, const LoopView *counterpart);

// Fills in both sides' loops and links them.
bool match_loops(Comparison *comparison, Error *error);
// Visits each loop on the worse side with each loop on the better side that it continues.
void each_loop_pair(const Way *way,
                    void (*visit)(const Way *way, const LoopView *better, const LoopView *worse));
// Those of the worse side's allocations or locks that nothing on the better side accounts for.
Costs costs_gained(const Way *way, const Costs *better, const Costs *worse);

// The part of not-compiled that is about callees.
void rule_interpreted_callee(const Way *way);
void rule_lost_inlining(const Way *way);
void rule_lost_intrinsic(const Way *way);
void rule_new_allocation(const Way *way);
void rule_new_lock(const Way *way);
void rule_new_bounds_check(const Way *way);
void rule_lost_vectorization(const Way *way);
void rule_narrower_vectors(const Way *way);
void rule_more_spills(const Way *way);
void rule_less_unrolling(const Way *way);
void rule_code_growth(const Way *way);
// Links findings to those that caused them, and adds the causes that lie in the JVM's set-up.
void link_causes(Comparison *comparison);
// Judges the new side alone.
void check_expectations(Comparison *comparison);
