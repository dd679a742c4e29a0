// How a snapshot's work divides between its methods.
//
// Each body has an estimate for one call of it, and calls others so many times. That makes a graph.
// Going down it from an entry point gives how often each body runs, and coming back up gives what a
// call of each costs with all that it leads to.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/estimate/estimate.h"

// A call, made so many times in one call of the caller.
typedef struct {
    int callee;
    double runs;
    const Site *site;
    bool is_inlined; // then the caller's own estimate has the callee's work
    bool is_guess;   // one of the methods that a virtual call could mean
} WorkCall;

// A call that is known only by name, made so many times in one call of the caller.
typedef struct {
    const char *name; // or PATTERN_SWITCH
    double runs;
} NamedCall;

#define PATTERN_SWITCH "java.lang.runtime.SwitchBootstraps::typeSwitch"

// One body that stands for its method. The first of a method's nodes takes its calls.
typedef struct {
    const Entry *entry;
    bool is_library;
    uint64_t fingerprint;
    Charges charges;
    VEC(WorkCall) calls;
    VEC(NamedCall) jdk_calls; // from the programmer's code; they may have left no instruction
    VEC(NamedCall) unseen;    // of methods that the snapshot has no code for
    double own, total;        // cycles in one call, without and with its callees
    double misses;            // of the total, those of branches that may or may not be predicted
    double iterations;        // of all its own loops, in one call
    double rounds;            // how many calls one call from outside leads to, through recursion
    double unit;              // 1; with only OSR bodies, the iterations that the profile covers
    int place;                // in the order
} WorkNode;

typedef struct {
    VEC(WorkNode) nodes;
    Ints order; // callers before their callees, but for recursion
    Map by_body, by_method;
    bool is_whole; // every body is all there, and is C2's
} Work;

// Whether the counts of the compile log were kept. Without them, loops count by their depth.
bool snapshot_has_profile(const Snapshot *snapshot);
Work work_of(Arena *arena, const Snapshot *snapshot, bool use_profile);
// The body's node, or NONE.
int work_node_of(const Work *work, const Body *body);

// The node that takes the calls of a method, or NONE. The body, which names it, may be another
// work's.
int work_first_node_of(const Work *work, const Body *body);

// How often a body runs for one call of an entry point.
typedef struct {
    double called;
    double inlined; // as a part of its callers
} Runs;

// Fills `runs`, which is by node.
void work_spread(const Work *work, int entry_point, Runs *runs);
// Drops the library's bodies that carry next to none of any chosen method's work.
void work_trim_library(Snapshot *snapshot);
