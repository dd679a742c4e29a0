// Sets the estimated work of two snapshots side by side.
//
// No count says how often the workload calls each of its entry points, so each is weighed by
// itself, for one call: a loss counts if it is heavy under any of them.
//
//   weigh   finds the entry points, and what share of each one's work a method has
//   gains   says, for an entry point that got costlier, which kind of work grew and where
#pragma once

#include "difftool/match/methods.h"
#include "difftool/model/code_view.h"
#include "difftool/model/weight.h"
#include "difftool/work/work.h"

// A chosen method that both sides have, and that the workload itself calls.
typedef struct {
    int nodes[SIDES];
    double cycles[SIDES]; // in one call
    bool has_changed;     // in the code that has its time, or in the JVM
    // Of new to old, if the branches are missed or if they are not. Fewer misses excuse no loss.
    double most_ratio;
    bool is_incomparable;   // both `cycles` are the new side's
    bool is_mostly_guessed; // it grew by a level of loops, whose trips are not known
    bool ignores_misses; // in `cycles`, since both sides have them and they hide that the rest grew
} EntryPoint;

// One kind of work that grew, at the place where it grew most. Amounts are for one call of the
// entry point.
typedef struct {
    ChargeKind kind;
    bool is_new_call; // instead: all the work of a method that the old side did not call
    bool is_rest;     // or: all of the growth, whatever its kind
    Weight weight;
    const Body *entry_point;
    bool is_per_iteration; // of its loop, since it has only OSR code
    double cycles[SIDES];

    // The place: a site in a chosen body, and the call of library code that it lies in, if any.
    const Site *site;
    const char *inside;
    bool is_in_new_call; // which is a gain of its own
    Charge charge;       // the largest there
    double runs[SIDES], amount[SIDES];

    const char *gone;    // the busiest of the JDK's methods that are no longer called, or NULL
    bool has_new_switch; // on patterns
} Gain;

typedef VEC(Gain) Gains;

// How often a node runs under one entry point.
typedef struct {
    int entry_point;
    double runs;
} Stake;

typedef VEC(Stake) Stakes;

typedef struct {
    bool is_known;   // both sides are whole C2 code, and have an entry point
    bool is_counted; // by the profile, and not by the depth of loops
    Work work[SIDES];
    VEC(EntryPoint) entry_points;
    Stakes *stakes[SIDES]; // by node
    Gains *gains;          // by node of the new side
} Weighing;

// Gains are sought where new work over old is `least_ratio` or more.
Weighing weigh_snapshots(Arena *arena, const Snapshot *old, const Snapshot *new,
                         const MethodPairs *pairs, double least_ratio);
// The weight of `added` cycles in each call of a body, in a loop that takes `carried` cycles.
Weight weighing_of(const Weighing *weighing, const Body *body, double added, double carried);
// The weight of an old body's having no C2 code now.
Weight weighing_of_lost_body(const Weighing *weighing, const Body *body);
// The cycles in each call of a body that go to a call site, with all that it leads to.
double weighing_cycles_under(const Weighing *weighing, const Body *body, const Site *site);
// The gains that lie in a new body; or NULL.
const Gains *weighing_gains_in(const Weighing *weighing, const Body *body);
// New work over old, of the entry point that stands for the case; 0 if unknown.
double weighing_ratio(const Weighing *weighing);

// An entry point that has the same code as before and a far different amount of work; or NULL.
const EntryPoint *weighing_resized(const Weighing *weighing);

// For weigh/ alone.
void gains_find(Arena *arena, Weighing *weighing, const EntryPoint *entry_point);
