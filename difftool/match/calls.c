// A side's calls and the compile log's decisions about calls, by the callee's name. Each is
// filed under "K::mix" and under "mix", since a virtual call does not say whose method runs.
#include "difftool/match/loops.h"

#include "normalizer/names.h"

static CallGroup *group_for(Arena *arena, Side *side, const char *name) {
    void **place = map_place(arena, &side->call_groups, name, strlen(name));
    if (!*place) *place = NEW(arena, CallGroup);
    return *place;
}

static void add_call(Arena *arena, Side *side, const Cost *call) {
    CallGroup *by_name = group_for(arena, side, name_method_part(call->subject)),
              *exact = group_for(arena, side, call->subject);
    vec_push(arena, by_name->calls, *call);
    if (exact != by_name) vec_push(arena, exact->calls, *call);
    side->has_call_without_class |= exact == by_name;
    if (call_names_its_class(call)) {
        exact->exact_calls++;
    } else {
        by_name->calls_by_name++;
    }
}

// Calls of Java methods, and of stubs that do a loop's work, such as copying an array.
static int count_calls_outside_loops(const Method *method) {
    int count = 0;
    vec_each (insn, method->graph.insns) {
        const Block *block = &method->graph.blocks.items[method_block_of(method, insn)];
        if (insn->op != OP_CALL || block->cold || block->loop != NONE) continue;
        count += insn->role == ROLE_JAVA_CALL || insn->role == ROLE_RUNTIME;
    }
    return count;
}

void side_index_calls(Arena *arena, Side *side) {
    side->calls_outside_loops = count_calls_outside_loops(side->method);
    vec_each (call, side->method->calls) add_call(arena, side, call);
    vec_each (decision, side->method->body->decisions) {
        if (!decision_is_call(decision)) continue;
        CallGroup *by_name = group_for(arena, side, name_method_part(decision->subject)),
                  *exact = group_for(arena, side, decision->subject);
        exact->has_intrinsic |= decision->kind == DECISION_INTRINSIC;
        vec_push(arena, by_name->decisions, decision);
        if (exact != by_name) vec_push(arena, exact->decisions, decision);
    }
}

const CallGroup *side_calls_named(const Side *side, const char *name) {
    static const CallGroup none;
    const CallGroup *found = map_get(&side->call_groups, name);
    return found ? found : &none;
}

static int count_calls(const Side *side, const char *method) {
    return side_calls_named(side, method)->exact_calls +
           side_calls_named(side, name_method_part(method))->calls_by_name;
}

bool is_inlined_only_on(const Side *side, const Side *other, const Site *site) {
    if (!other->method) return false;
    for (; site && site->caller; site = site->caller) {
        if (count_calls(other, site->method) > count_calls(side, site->method)) return true;
    }
    return false;
}
