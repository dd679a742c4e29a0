// Estimates what one call of a method costs, in cycles of a typical core, and what they go to.
//
//   charges   says what each instruction is for, and what it adds to the plain work
//   chains    finds how long one pass of a loop must wait for the pass before
//   estimate  gives a pass the larger of that and of its throughput, and adds what stalls the core
//
// Every load is taken to hit the first cache and no lock to be contended. So an estimate compares
// two versions of a program, and does not predict its time. What callees do is not included.
#pragma once

#include "normalizer/method.h"

// X(enumerator, what a loop is bound by if this takes most of its time)
#define CHARGE_KINDS(X)                                                                            \
    X(CHARGE_PLAIN, "the number of its instructions")                                              \
    X(CHARGE_CHAIN, "a chain of results that each iteration waits for")                            \
    X(CHARGE_CALL, "its calls")                                                                    \
    X(CHARGE_STUB, "the JVM's own routines")                                                       \
    X(CHARGE_DIVISION, "division")                                                                 \
    X(CHARGE_CONVERSION, "conversions")                                                            \
    X(CHARGE_RELOAD, "loads that are not hoisted")                                                 \
    X(CHARGE_FENCE, "memory fences")                                                               \
    X(CHARGE_LOCK, "locks and atomic operations")                                                  \
    X(CHARGE_ALLOCATION, "allocation")                                                             \
    X(CHARGE_TYPE_CHECK, "type checks")                                                            \
    X(CHARGE_BARRIER, "stores of references")                                                      \
    X(CHARGE_MISPREDICTION, "branches that are hard to predict")                                   \
    X(CHARGE_EXCEPTION, "exceptions")                                                              \
    X(CHARGE_DEOPTIMIZATION, "deoptimization")

typedef enum { CHARGE_KINDS(AS_ENUMERATOR) CHARGE_KIND_COUNT } ChargeKind;

// Subjects that are not names from the program.
#define SUBJECT_FLOATING_POINT "floating-point"
#define SUBJECT_SWITCH "switch"
#define SUBJECT_INTERFACE "interface"

// The cycles of one kind that go to one site, in one call of the method.
typedef struct {
    ChargeKind kind;
    const Site *site;    // or NULL
    const char *subject; // the callee, type or field; or NULL
    int loop;            // the source loop around it, or NONE
    double cycles;
    double runs;   // how often the operation that the kind names is made
    double amount; // of an allocation its bytes, 0 if unknown; of a branch its less likely share
    const Decision *call; // of CHARGE_CALL, if the compile log has one
} Charge;

typedef VEC(Charge) Charges;

typedef struct {
    double cycles;        // in one call of the method, with the loops inside it
    double per_iteration; // in its main loop, without those; 0 if unknown
    ChargeKind bound;     // what takes most of that
} LoopEstimate;

typedef struct {
    double cycles;
    Charges charges;
    LoopEstimate *loops; // parallel to the method's
} Estimate;

// The result points into the method's body, but not into the method.
Estimate method_estimate(Arena *arena, const Method *method);
const char *charge_bound_name(ChargeKind kind);
