// A side's calls and the compile log's decisions about calls, by the callee's name.
#include "difftool/compare/comparison.h"

#include "normalizer/names.h"

static Namesakes *namesakes_for(Arena *arena, Side *side, const char *name) {
    void **place = map_place(arena, &side->namesakes, name, strlen(name));
    return *place ? *place : (*place = NEW(arena, Namesakes));
}

static void add_call(Arena *arena, Side *side, const Cost *call) {
    Namesakes *by_name = namesakes_for(arena, side, name_method_part(call->subject)),
              *exact = namesakes_for(arena, side, call->subject);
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
        count += insn->op == OP_CALL && !block->cold && block->loop == NONE &&
                 (insn->role == ROLE_JAVA_CALL || insn->role == ROLE_RUNTIME);
    }
    return count;
}

void side_index_calls(Arena *arena, Side *side) {
    side->calls_outside_loops = count_calls_outside_loops(side->method);
    vec_each (call, side->method->calls) add_call(arena, side, call);
    vec_each (decision, side->method->body->decisions) {
        if (!decision_is_call(decision)) continue;
        Namesakes *by_name = namesakes_for(arena, side, name_method_part(decision->subject)),
                  *exact = namesakes_for(arena, side, decision->subject);
        exact->has_intrinsic |= decision->kind == DECISION_INTRINSIC;
        vec_push(arena, by_name->decisions, decision);
        if (exact != by_name) vec_push(arena, exact->decisions, decision);
    }
}

const Namesakes *side_namesakes(const Side *side, const char *name) {
    static const Namesakes none;
    const Namesakes *found = map_get(&side->namesakes, name);
    return found ? found : &none;
}

static int count_calls(const Side *side, const char *method) {
    return side_namesakes(side, method)->exact_calls +
           side_namesakes(side, name_method_part(method))->calls_by_name;
}

bool side_hides(const Side *other, const Side *side, const Site *site) {
    for (; other->method && site && site->caller; site = site->caller) {
        if (count_calls(other, site->method) > count_calls(side, site->method)) return true;
    }
    return false;
}
