// The normalizer's result: a body with its canonical instructions, its graph, and the facts that
// the rules judge. Fingerprints say that something changed; facts say whether it matters.
//
//   read/    a dump's text          -> Body (listing.h): bytes, notes and decisions
//   isa/     bytes, or their text   -> instructions
//   canon/   instructions and notes -> the same, with the VM's values named
//   flow/    instructions           -> blocks, dominators, machine loops
//   facts/   all of those           -> source loops, vectors, checks, frequencies, calls, locks
//
// method_analyse() runs the last four. It changes nothing in the body, so methods can be analysed
// side by side.
#pragma once

#include "normalizer/canon/fingerprint.h"
#include "normalizer/canon/print.h"

// What a machine loop is to the source loop that it came from.
typedef enum {
    PART_NONE, // cold, or inside an intrinsic
    PART_PRE,
    PART_MAIN,
    PART_POST,
    PART_OUTER, // runs the others in strips, between safepoints
} LoopPart;

typedef struct {
    int source; // NONE with PART_NONE
    LoopPart part;
    int vector_bits;
    double passes, entries;           // in one call of the method
    Sites checks;                     // the accesses that are bounds-checked inside it
    VEC(const Insn *) first_branches; // of each of those checks
} MachineLoop;

// A range of bytecodes in one inlined copy of a method.
typedef struct {
    const Site *frame; // some site in that copy; NULL for an empty extent
    int first_bci, last_bci;
} Extent;

// A loop as the programmer wrote it. C2 makes several machine loops of one.
typedef struct {
    const Site *site; // of its exit test; NULL without debug information
    int parent;
    Ints children;
    Ints parts;  // machine loops, in the order in which they run
    int main;    // the part that does the bulk of the work
    Sites sites; // of the work that is seen in its parts
    Extent extent;
    int first_bci, last_bci;      // that those sites span in the compiled method itself
    const Site *back_edge, *step; // where it polls and counts; each NULL if not seen

    int vector_bits;               // 0 if it is scalar
    int versions, vector_versions; // C2 copies a loop for each way of an invariant condition
    Sites checks;                  // the accesses still bounds-checked in a main loop
    int entry_tests;   // the branches of its hoisted checks, if those lie in a loop around it
    int64_t unrolling; // source iterations in one pass of the main loop; 0 if unknown
    int copies;        // the same, but guessed from its instructions where that is unknown
    double trips;      // how many iterations it makes once entered, by the profile; 0 if unknown
    double iterations; // in one call of the method; a guess if there is no profile
    int spills;        // in one pass of the main loop
    bool is_endless;   // no branch leaves it, and it calls nothing that could throw
    const Insn *division, *inner_branch, *poll,
        *carried_store; // each NULL if the main loop has none
} SourceLoop;

// A call, an allocation or a lock in code that runs.
typedef struct {
    const Insn *insn;
    const Site *site;
    const char *subject;      // the callee, the type, or LOCK_MONITOR or LOCK_ATOMIC
    const Decision *decision; // the compile log's entry for a call, or NULL
    int loop;                 // the source loop around it, or NONE
} Cost;

typedef VEC(Cost) Costs;

#define LOCK_MONITOR "monitor"
#define LOCK_ATOMIC "atomic"

typedef struct {
    const Body *body;
    const Isa *isa;
    Graph graph;
    struct OnDemand *on_demand;
    const char *missing; // why this is not all of the body's code, or NULL
    bool is_hot_regions; // and the reason is only that a profiler chose what to show
    uint64_t cut_loop;   // the address of a branch back to a loop's head that is not shown, or 0
    int undecoded;
    int hot_instructions;
    bool has_line_detail; // ordinary instructions have sites, not only safepoints

    MachineLoop *machine_loops;      // parallel to graph.loops
    VEC(SourceLoop) loops;           // in the order of the code
    const Insn *loose_vector;        // the widest, in a method that has vectors but in no loop
    Costs calls, allocations, locks; // one for each site, however often it was unrolled
    Map decisions_by_site, calls_by_site, branches_by_site;
    Sites loop_tests;         // the source loops' own sites
    const Branch **branch_of; // by block: the `if` that its choice of way is taken for, or NULL
    double *runs;             // by block: how often it runs in one call of the method
} Method;

typedef VEC(const Method *) Methods;

// The method points into `body`, which must outlive it.
const Method *method_analyse(Arena *arena, const Body *body, Error *error);

struct OnDemand *method_on_demand_new(Arena *arena);
// Each of these is worked out when it is first asked for, and lasts as long as the method. So only
// one thread at a time may ask.
const Dataflow *method_dataflow(const Method *method);
const Fingerprint *method_fingerprint(const Method *method);
const uint64_t *method_block_fingerprints(const Method *method);
// Whether they compute the same with the same instructions, and no main loop has `spill_limit` more
// spills a pass in one than in the other.
bool method_is_same_code(const Method *a, const Method *b, int spill_limit);

// Whether the traps and stubs are there by which C2's checks, allocations and locks are known.
bool method_shows_slow_paths(const Method *method);
// The percentage of a profiler's samples that fell in a loop, or with NULL in the whole method.
double method_heat(const Method *method, const SourceLoop *loop);
// The site that an instruction belongs to. HotSpot marks only the last of a run, so this is the
// nearest mark in the block. May be NULL.
const Site *method_site_of(const Method *method, const Insn *insn);
// The same, but in sampled code a block with no mark, such as the loop that clears a new array,
// takes the last mark on the way to it. That is a guess: good for placing samples, and not for a
// rule.
const Site *method_likely_site_of(const Method *method, const Insn *insn);
int method_block_of(const Method *method, const Insn *insn);
// The source loop that a block lies in, or NONE.
int method_loop_of(const Method *method, int block);
// Whether a site lies between the loop's first and last bytecode, or was inlined from there.
bool source_loop_covers(const SourceLoop *loop, const Site *site);
// The line in the programmer's own code, or 0.
int site_user_line(const Site *site);
const char *loop_part_name(LoopPart part);
// "main loop, 8 x unrolled, 256-bit"
const char *method_describe_part(Arena *arena, const Method *method, int machine_loop);
// The loop that the block starts, or "cold", or "".
const char *method_describe_block(Arena *arena, const Method *method, int block);
// The first decision of a kind at a site, or NULL.
const Decision *method_decision_at(const Method *method, const Site *site, DecisionKind kind);
// The compile log's entry for a call that the code makes, or NULL.
const Decision *method_decision_for_call(const Method *method, const Insn *call);
// How often a call is made in one call of the method, whether or not it was inlined.
double method_runs_of(const Method *method, const Decision *call);
// A count for one call is only as good as the guess of how many calls were profiled. Odds do not
// depend on that, so what follows from them stands unless a count is far from it.
static inline bool counts_agree(double counted, double followed) {
    return followed < 1.5 * counted && counted < 1.5 * followed;
}

// How often the inlined method that a site is in runs in one call of the compiled one; 0 if the
// profile does not say.
double method_frame_runs(const Method *method, const Site *site);
// How often the profile saw a call run in one call of the compiled method; 0 if it does not say.
double method_counted_runs(const Method *method, const Decision *call);
// What the profile says of the branch at a site, or NULL.
const Branch *method_branch_at(const Method *method, const Site *site);
// The call that is made at a site, or NULL.
const Cost *method_call_at(const Method *method, const Site *site);
