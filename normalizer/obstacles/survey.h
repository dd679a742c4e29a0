// What the files of this folder share: one loop, taken apart.
#pragma once

#include "normalizer/facts/accesses.h"
#include "normalizer/isa/arithmetic.h"
#include "normalizer/obstacles/obstacles.h"

// The limits of SuperWord are known for these releases. A limit that one of them has is taken to
// hold for all before it, and for none after it.
enum { JDK_8 = 8, JDK_11 = 11, JDK_17 = 17, JDK_21 = 21, JDK_25 = 25 };

// What one iteration leaves behind: a store, or the next value of a reduction.
typedef struct {
    const HeapAccess *store; // NULL for a reduction
    int bits;
    Slice slice; // a store's includes the store
} Result;

typedef struct {
    Arena *arena;
    Tracer *tracer;
    const Method *method;
    const SourceLoop *loop;
    int plain;          // its least unrolled part
    int64_t iterations; // in one pass of that; 0 if unknown
    HeapAccesses accesses;
    VEC(Result) results;
    VEC(const Decision *) arrays, intrinsics; // what the compile log has inside the loop
    Extent extent;
    bool is_plain_java; // no intrinsic made any of its arithmetic

    Obstacles found;
    Obstacles suspected; // count only if none is found
} Survey;

// Of a loop with others inside it, only the control is looked at.
Survey survey_of(Tracer *tracer, const SourceLoop *loop);
void survey_control(Survey *survey);
// What is worth saying of a loop with calls or branches too.
void survey_indexes(Survey *survey);
void survey_recurrences(Survey *survey);
// These take the body to be straight code. The first adds the reductions to the results.
void survey_carried(Survey *survey);
void survey_strides(Survey *survey);
void survey_aliasing(Survey *survey);
void survey_operations(Survey *survey);

// Adds the obstacle, unless the list has one of its kind.
void survey_add(Survey *survey, Obstacles *list, Obstacle obstacle);
// Adds one if the release or processor has no vector form of an operation. That is the name of an
// intrinsic, or one of those in support.c.
void survey_require(Survey *survey, Obstacles *list, const char *operation, const Site *site);
// Whether a value is a sum of counters and invariants.
bool survey_follows_counters(const Survey *survey, const Value *value);
// The bits of an element of the array, of which the instruction may read fewer; 0 if unknown.
int survey_element_bits(const Survey *survey, const HeapAccess *access);

static inline void survey_found(Survey *survey, ObstacleKind kind, const Insn *insn) {
    survey_add(survey, &survey->found, (Obstacle){kind, method_site_of(survey->method, insn)});
}

static inline bool survey_is_until(const Survey *survey, int release) {
    int own = survey->method->body->vm->release;
    return own && own <= release;
}

static inline bool survey_has_neon_only(const Survey *survey) {
    const Body *body = survey->method->body;
    return body->arch == ARCH_AARCH64 && body->vm->flags.count &&
           !vm_flag_number(body->vm, "UseSVE", 0);
}

static inline Arithmetic survey_arithmetic(const Survey *survey, const Insn *insn) {
    return insn_arithmetic(survey->method->body->arch, insn);
}

static inline bool slice_has(const Slice *slice, const Insn *wanted) {
    vec_each (insn, slice->insns) {
        if (*insn == wanted) return true;
    }
    return false;
}

// Whether the result is computed from what the access loads, as it moves through an array.
static inline bool result_reads(const Result *result, const HeapAccess *access) {
    return access->loads && access->index == INDEX_COUNTED &&
           slice_has(&result->slice, access->insn);
}
