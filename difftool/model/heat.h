// Where the processor time of one run went, as sampling found it. Baselines do not keep this.
#pragma once

#include "normalizer/base/text.h"

// X(enumerator, name in JSON)
#define PLACE_KINDS(X)                                                                             \
    X(PLACE_C2, "c2")                                                                              \
    X(PLACE_C1, "c1")                                                                              \
    X(PLACE_INTERPRETER, "interpreter")                                                            \
    X(PLACE_STUB, "stub")                                                                          \
    X(PLACE_HARNESS, "harness")                                                                    \
    X(PLACE_COLLECTOR, "collector")                                                                \
    X(PLACE_VM, "vm")                                                                              \
    X(PLACE_NATIVE, "native")

#define AS_PLACE_KIND(enumerator, name) enumerator,
typedef enum { PLACE_KINDS(AS_PLACE_KIND) PLACE_KIND_COUNT } PlaceKind;

// A method's place holds all that one compiler made of it: OSR bodies and replaced ones too.
typedef struct {
    PlaceKind kind;
    const char *name;      // a method's, a stub's or a library's; otherwise NULL
    const char *signature; // a method's; otherwise NULL
    double share;          // in percent
    // For C2's code. It is gated if a capture without samples chooses the method, or if most of the
    // time is in an inlined copy of such a method.
    bool is_gated;
    const char *hosts; // if it is not chosen: a chosen method that it has inlined, or NULL
} Place;

typedef struct {
    int samples;       // 0 if the run was not sampled
    double seconds;    // the processor time that they stand for, without the JIT compilers'
    VEC(Place) places; // hottest first
    // The native code, if any, because of which samples came only with the kernel's tick.
    const char *coarse_because;
} Heat;

enum { HOT_PERCENT = 1 }; // a method with less of the time is not worth a look

const char *place_kind_name(PlaceKind kind);
// "Codec::decode", "Codec::decode in C1 code", "the stub jbyte_arraycopy", "the garbage collector"
const char *place_title(Arena *arena, const Place *place);
// The place of a method's C2 code, or NULL if no sample fell there.
const Place *heat_place_of(const Heat *heat, const char *name, const char *signature);
// Says where the time outside gated code went and what to do, or is NULL if that is under a tenth.
const char *heat_ungated_note(Arena *arena, const Heat *heat);
