// What a rule's file defines, and what it works with.
#pragma once

#include "difftool/rules/rules.h"

// One run of one rule, in one direction.
typedef struct {
    Arena *arena;
    const Side *better, *worse;
    bool is_improvement; // the better side is the new one
    Rule rule;
    const char *fix;
    int threshold;
    bool is_off; // it may still leave notes, but no findings
    Inspection *inspection;
    const struct Detector *detector; // NULL for what is not weighed: expectations, and the clock
} RuleRun;

// What a rule saw. A rule writes it as a loss whichever way it runs.
typedef struct {
    const FindingKind *kind;
    Terms terms;         // `before` is the better side's amount, and `after` the worse side's
    const char *subject; // NULL for the loop
    Causes causes;
    // On the worse side. Each may be NULL.
    const MatchedLoop *loop;
    const Site *site;
    const Cost *cost;
    bool is_check;                  // the site is that of a bounds check
    const MatchedLoop *counterpart; // on the better side, if it is not the loop's partner
    const Gain *gain;               // that it puts in words, or NULL
} Loss;

// A gain is a finding of its own, or one more cause of a loss that was found in the same place.
typedef struct {
    FindingKind alone;
    CauseKind beside, fix;
} GainKind;

#define GAIN_KIND(wording, advice)                                                                 \
    {                                                                                              \
        {wording, .is_estimated = true}, {wording, advice}, { NULL, advice }                       \
    }

// Any field may be left out.
typedef struct Detector {
    void (*detect)(const RuleRun *run);
    // Is called for each loop on the worse side, with each loop on the better that it continues.
    void (*detect_in_loop)(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse);
    // Is called for each gain in the method's work; see weigh/weigh.h.
    void (*explain_gain)(const RuleRun *run, const Gain *gain);
    // Is called last, from old to new, to say what the rule could not check.
    void (*note_unchecked)(const RuleRun *run);
    const char *fix;   // what usually helps, where no cause suggests better
    const char *flags; // the JVM flags that govern it; each allows more when true or larger

    // What a loss weighs. One with a site costs so many cycles each time, or all that the site
    // takes.
    int cycles_each;
    bool costs_whole_call;
    bool holds_in_hot_loop; // however little it adds, since it bars other optimizations

    bool is_minor;         // a side effect of most other changes; see rules.c
    bool needs_slow_paths; // so it cannot judge a profiler's regions, or code that is not C2's
    bool needs_whole_body;
    bool needs_only_log; // so it can judge a compile log that has no code

    // How findings cause each other. A finding that `hinders_loop` is the cause of those in the
    // same loop that `suffer_from_hindrance`. One that `leaves_call` is the cause of those whose
    // cost `follows_from_call`.
    bool hinders_loop, suffers_from_hindrance, leaves_call;
    bool (*follows_from_call)(Arena *arena, const Cost *call, const Cost *cost);
} Detector;

#define AS_DECLARATION(enumerator, detector, ...) extern const Detector detector##_detector;
RULES(AS_DECLARATION)

const Detector *detector_of(Rule rule);

// A loss that is a call, an allocation or a lock on the worse side.
static inline Loss loss_at(const RuleRun *run, const FindingKind *kind, Terms terms,
                           const Cost *cost) {
    return (Loss){kind,       terms, cost->subject, .loop = side_loop(run->worse, cost->loop),
                  cost->site, cost};
}

static inline void loss_add_cause(const RuleRun *run, Loss *loss, const CauseKind *kind,
                                  Terms terms) {
    vec_push(run->arena, loss->causes, (Cause){kind, terms});
}

// Says why the loss's loop is scalar, where its counterpart is not.
void cause_add_obstacles(const RuleRun *run, Loss *loss);
// Returns whether the loss's loop reads an array that was a constant in its counterpart.
bool cause_add_if_table_varies(const RuleRun *run, Loss *loss);
// `branch` is that of a bounds check in the loss's loop.
void cause_add_if_masked(const RuleRun *run, Loss *loss, const Insn *branch);
// Adds the loss to the method's findings, unless one on its line already says the same.
void loss_report(const RuleRun *run, const Loss *loss);
LoopName loop_name(Arena *arena, const MatchedLoop *loop);
// What a loss of the new side's is estimated to cost.
Weight loss_weight(const RuleRun *run, const Loss *loss);
// The share of the old work that an improvement is estimated to save, or 0 if it is not known.
double loss_saving(const RuleRun *run, const Loss *loss);
// The estimate for a loop of either side.
const LoopEstimate *loop_estimate(const RuleRun *run, const MatchedLoop *loop);

// The loss that a gain is, at its site and in its loop. `name` is the library's method that it
// lies in, if any, and the rates are how often its operation is made in `to`, "a call".
Loss gain_loss(const RuleRun *run, const Gain *gain);
void gain_report(const RuleRun *run, const GainKind *kind, Loss *loss);
// Adds the cause of a call that is made through a handle or a species that is not a constant.
bool cause_add_if_not_constant(const RuleRun *run, Loss *loss, const Site *site,
                               const char *callee);
// Names what the programmer called, such as StringBuffer.append(), if the loss's site is in there.
void cause_add_if_in_library(const RuleRun *run, Loss *loss);
// Adds the cause if the method now asks a vector species for what was a constant.
void cause_add_if_species_varies(const RuleRun *run, Loss *loss);
// Adds HotSpot's reason for not inlining a call, if the compile log has one. `call` may be NULL.
void cause_add_refusal(const RuleRun *run, Loss *loss, const Decision *call);
// Links the findings from `first` on to those that caused them, and to changes in the JVM's set-up.
void causes_link(Inspection *inspection, int first);
