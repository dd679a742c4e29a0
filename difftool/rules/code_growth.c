// The threshold is a percentage of the instructions in code that runs.
#include "difftool/rules/detector.h"

// In a tiny method a few instructions are a large share, and no news.
enum { LEAST_GROWTH = 32 };

static const FindingKind grew = {"the code that runs grew from {before} to {after} instructions",
                                 "the code that runs shrank from {before} to {after} instructions"};

static const CauseKind more_bytecode = {
    "the method grew from {before} to {after} bytes of bytecode"};

static void detect(const RuleRun *run) {
    const Method *small = run->better->method, *large = run->worse->method;
    if (small->body->osr != large->body->osr) return; // an OSR body is only a part of the method
    long long growth = large->hot_instructions - small->hot_instructions;
    if (growth < LEAST_GROWTH) return;
    if (growth * 100 < (long long)small->hot_instructions * run->threshold) return;
    Loss loss = {&grew, {small->hot_instructions, large->hot_instructions}, "size"};
    Terms bytecode = {small->body->bytecode_size, large->body->bytecode_size};
    if (bytecode.after > bytecode.before) loss_add_cause(run, &loss, &more_bytecode, bytecode);
    loss_report(run, &loss);
}

const Detector code_growth_detector = {
    .detect = detect,
    .fix = "Move rare paths into methods of their own.",
    .is_minor = true,
    .needs_whole_body = true,
};
