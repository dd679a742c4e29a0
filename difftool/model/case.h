// What to run, and how to judge it. jitgate.yml and the command line both fill these in.
#pragma once

#include "difftool/model/rule.h"
#include "normalizer/base/map.h"

// See workload/workload.h.
typedef struct WorkloadKind WorkloadKind;

typedef struct {
    const WorkloadKind *kind;
    const char *root; // relative paths start here

    // The kind's keys fill some of these, and leave the rest empty.
    const char *path;      // what runs: a source file, or the jar or class path of benchmarks
    const char *classpath; // libraries; for benchmarks they come before `path`
    const char *encoding;  // of the source files, or NULL for UTF-8
    Strings arguments;     // for a main method
    const char *include, *exclude;
    Strings only;          // benchmarks, or single cases of them: "com.acme.Hash.murmur/size=10"
    Strings parameters;    // "size=10,1000"
    const char *benchmark; // set once the workload is narrowed to one benchmark and one value each
    Strings command;

    // As keys, the classes that differ on the other side of a library's upgrade; or NULL.
    const Map *upgraded;

    Strings methods;
    Strings jvm_args;
    Strings environment; // "NAME=value"
    const char *folder;
    int timeout_seconds; // 0 for the default of its kind

    Strings inputs; // patterns of further files that a reused capture must have had the same
    bool is_never_reused;
    Strings tracing; // variables that have each of its processes traced, javac too
} Workload;

typedef struct {
    Rule rule;
    const char *method; // a pattern, or NULL for any
    const char *match;  // text that the finding's message or source line must hold, or NULL
    const char *reason;
    int line; // in jitgate.yml
} Allowance;

enum { UNLIMITED = -1 };

// What must hold for a method, whatever its baseline says.
typedef struct {
    const char *method;                           // a pattern, or NULL for every chosen method
    int vectorized_loops;                         // at least
    int vector_bits;                              // at least
    int bounds_checks, allocations, locks, calls; // at most, or UNLIMITED
    int line;
} Expectation;

typedef struct {
    Severity severities[RULE_COUNT];
    bool is_pinned[RULE_COUNT]; // the user set the severity, which then holds at any weight
    int thresholds[RULE_COUNT]; // each rule's file says in what unit
    VEC(Allowance) allowances;
    VEC(Expectation) expectations;
    int lines[RULE_COUNT];          // where jitgate.yml sets a rule's severity or threshold, or 0
    const Strings *changed_methods; // the case's patterns if the old side had others, or NULL
} Policy;

typedef struct {
    const char *name;
    int line; // in jitgate.yml
    Workload workload;
    Policy policy;
    int min_jdk;
    bool measure; // time both sides, where there are two programs
    // A canary is run as it is and again with more flags, and the change must trigger its rule.
    bool is_canary;
    Rule canary_rule;
    Strings canary_jvm_args;
} Case;

typedef VEC(Case) Cases;

static inline Policy policy_default(void) {
    Policy policy = {0};
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        policy.severities[rule] = rule_default_severity(rule);
        policy.thresholds[rule] = rule_default_threshold(rule);
    }
    return policy;
}
