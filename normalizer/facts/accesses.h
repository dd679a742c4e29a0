// What a machine loop reads and writes in the heap, and how each address moves from pass to pass.
//
//     Tracer *tracer = tracer_new(arena, method);               // once for the method
//     HeapAccesses accesses = loop_accesses(tracer, loop_plainest_part(method, source));
//
// For `c[i] = a[i] + c[i - 3]` on ints, the pre loop has three accesses with a stride of 4. Two of
// them are comparable, and the load's offset is 12 less than the store's.
#pragma once

#include "normalizer/facts/origins.h"

typedef enum {
    INDEX_FIXED,    // the same in every pass
    INDEX_COUNTED,  // moves by `stride`
    INDEX_COMPUTED, // anything else: masked, loaded, or moved by a step that is not a constant
} IndexKind;

typedef struct {
    const Insn *insn;
    const Origin *place; // a field or an element; its holder is the object or array
    const Value *object; // tells apart holders of one origin; may be NULL
    bool object_varies;  // it is loaded or chosen anew in each pass
    bool loads, stores;
    int vector_bits; // 0 if it is scalar

    IndexKind index;
    int64_t stride;         // in bytes a pass, with its sign
    Linear offset;          // in bytes from the object, its header included
    const Insn *index_load; // a load from an array in this pass that the index depends on, or NULL
} HeapAccess;

typedef VEC(HeapAccess) HeapAccesses;

// Those in the loop's own blocks, in the order of the code, without the VM's own.
HeapAccesses loop_accesses(Tracer *tracer, int machine_loop);
// Whether both are in one object, and differ by just the constants of their offsets.
bool accesses_are_comparable(const HeapAccess *a, const HeapAccess *b);

// The least unrolled of a source loop's parts. It is the same scalar code whether or not the main
// loop was vectorized.
int loop_plainest_part(const Method *method, const SourceLoop *loop);
// How far one pass moves a phi of the loop's header; 0 if that is no constant.
int64_t loop_step_of(const Tracer *tracer, int machine_loop, const Value *phi);

// What one pass does to compute a value.
typedef struct {
    VEC(const Insn *) insns; // nearest first; the arithmetic of addresses is left out
    Values carried;          // the phis of the loop's header that it starts from
    bool is_cut;             // it is longer, and only the nearest part was followed
} Slice;

Slice loop_slice(Tracer *tracer, int machine_loop, const Values *results);

// What a bounds check compares. Each may be NULL.
typedef struct {
    const Origin *array;        // whose length is the bound
    const Origin *index_source; // an element, loaded in the same pass, that the index depends on
} Comparison;

// The branch lies in a loop.
Comparison loop_comparison_at(Tracer *tracer, const Insn *branch);
