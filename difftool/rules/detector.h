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
} Loss;

// Any field may be left out.
typedef struct {
    void (*detect)(const RuleRun *run);
    // Is called for each loop on the worse side, with each loop on the better that it continues.
    void (*detect_in_loop)(const RuleRun *run, const MatchedLoop *better, const MatchedLoop *worse);
    // Is called last, from old to new, to say what the rule could not check.
    void (*note_unchecked)(const RuleRun *run);
    const char *fix;   // what usually helps, where no cause suggests better
    const char *flags; // the JVM flags that govern it; each allows more when true or larger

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

// Adds the loss to the method's findings, unless one on its line already says the same.
void loss_report(const RuleRun *run, const Loss *loss);
// Links the findings so far to those that caused them, and to changes in the JVM's set-up.
void causes_link(Inspection *inspection);
