// The parts of a method that are worked out only when they are asked for.
#include "normalizer/method.h"

#include "normalizer/canon/expression.h"
#include "normalizer/canon/symbols.h"
#include "normalizer/flow/frame.h"

#include <stdlib.h>
#include <xxhash.h>

typedef struct OnDemand {
    Arena *arena;
    const Dataflow *dataflow;
    const Fingerprint *fingerprint;
    const uint64_t *block_fingerprints;
} OnDemand;

OnDemand *method_on_demand_new(Arena *arena) {
    OnDemand *known = NEW(arena, OnDemand);
    known->arena = arena_nested(arena);
    return known;
}

// Stands in for the code's where there is none. Sites are left out, as an edit moves them.
static uint64_t fingerprint_decisions(const Body *body) {
    uint64_t hash = 0;
    vec_each (decision, body->decisions) {
        const char *what =
            decision->kind == DECISION_DEOPTIMIZED ? decision->reason : decision->subject;
        if (!what) what = "";
        hash += XXH3_64bits_withSeed(what, strlen(what), decision->kind);
    }
    return hash;
}

// On JDK 25, not even a plugin learns the name of the stub for Math.sin. The compile log still
// says which intrinsics the method has.
static void add_intrinsics(Arena *arena, const Method *method, Fingerprint *fingerprint) {
    bool calls_stub = false, lacks_name = false;
    vec_each (insn, method->graph.insns) {
        if (insn->op != OP_CALL || insn->role != ROLE_RUNTIME ||
            frame_survives_call(&method->graph, insn))
            continue;
        calls_stub = true;
        lacks_name |= same(insn->callee, UNNAMED_RUNTIME);
    }
    Detail all = {UINT64_MAX};
    vec_each (decision, method->body->decisions) {
        if (!calls_stub || decision->kind != DECISION_INTRINSIC || !decision->subject) continue;
        uint64_t name = hash_string(decision->subject);
        all.value += name;
        if (lacks_name && strstr(decision->subject, "Math::")) fingerprint->hash += name;
    }
    if (all.value) vec_push(arena, fingerprint->details, all);
}

const Dataflow *method_dataflow(const Method *method) {
    OnDemand *known = method->on_demand;
    if (!known->dataflow)
        known->dataflow = dataflow_build(known->arena, method->body, &method->graph);
    return known->dataflow;
}

const Fingerprint *method_fingerprint(const Method *method) {
    OnDemand *known = method->on_demand;
    if (known->fingerprint) return known->fingerprint;
    Fingerprint made = fingerprint_method(known->arena, method_dataflow(method), method->missing);
    add_intrinsics(known->arena, method, &made);
    if (!body_has_code(method->body)) made.hash = made.common = fingerprint_decisions(method->body);
    return known->fingerprint = arena_copy(known->arena, &made, sizeof made);
}

const uint64_t *method_block_fingerprints(const Method *method) {
    OnDemand *known = method->on_demand;
    if (!known->block_fingerprints)
        known->block_fingerprints = expression_hash_blocks(known->arena, method_dataflow(method));
    return known->block_fingerprints;
}

// The loops are in the order of the code. If that has changed, unlike loops meet, which errs on the
// side of a closer look.
bool method_is_same_code(const Method *a, const Method *b, int spill_limit) {
    for (int i = 0; i < MAX_OF(a->loops.count, b->loops.count); i++) {
        int before = i < a->loops.count ? a->loops.items[i].spills : 0;
        int after = i < b->loops.count ? b->loops.items[i].spills : 0;
        if (abs(after - before) >= MAX_OF(spill_limit, 1)) return false;
    }
    return fingerprints_agree(method_fingerprint(a), method_fingerprint(b));
}
