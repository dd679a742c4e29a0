// Calls, allocations and locks in code that runs. An allocation or a monitor is known by the call
// to its slow path, which exists only if C2 kept it. A collector's barriers call the VM too, but
// never these stubs and never Java.
#include "normalizer/facts/facts.h"

#include "normalizer/names.h"

// Keeps one for each site and subject, in the place of the first.
static void merge_copies(Arena *arena, Costs *costs) {
    Map kept = {0}, subjects = {0};
    int count = 0;
    vec_each (cost, *costs) {
        const char *subject =
            map_intern(arena, &subjects, cost->subject, cost->subject + strlen(cost->subject));
        const void *key[] = {cost->site, subject};
        void **place = map_place(arena, &kept, key, sizeof key);
        // A peeled iteration has a copy outside the loop. Inner loops come later in the list.
        if (*place && cost->loop <= ((Cost *)*place)->loop) continue;
        if (!*place) *place = &costs->items[count++];
        *(Cost *)*place = *cost;
    }
    costs->count = count;
}

static void add_cost(Arena *arena, const Method *method, Costs *costs, Cost cost) {
    cost.loop = method_loop_of(method, method_block_of(method, cost.insn));
    vec_push(arena, *costs, cost);
}

static bool is_boxing(const char *method) {
    return wildcard_match("java.lang.*::valueOf", method) &&
           is_one_of(name_without_package(method),
                     "Integer:* Long:* Short:* Character:* Float:* Double:*");
}

static void add_call(Arena *arena, Method *method, const Insn *call) {
    const Decision *decision = method_decision_for_call(method, call);
    // An intrinsic keeps a call of the Java method for the cases that it cannot handle.
    if (decision && decision->kind == DECISION_INTRINSIC) return;
    // A method that is compiled before its first call, as under -Xcomp, has seen no call run.
    if (decision && decision->never_ran &&
        !graph_always_runs(&method->graph, method_block_of(method, call)))
        return;
    Cost cost = {.insn = call,
                 .site = call->note.site,
                 .subject = decision ? decision->subject : call->callee,
                 .decision = decision};
    add_cost(arena, method, &method->calls, cost);
    if (!is_boxing(cost.subject) || (decision && starts_with(decision->signature, "(L"))) return;
    cost.subject = name_class_part(arena, cost.subject);
    add_cost(arena, method, &method->allocations, cost);
}

static const char *allocated_type(Arena *arena, const Method *method, const Insn *call) {
    const char *type = same(call->callee, "new_array") ? "an array" : "an object";
    block_each_insn (insn, &method->graph, method_block_of(method, call)) {
        if (insn == call) break;
        const char *symbol = insn->operands[1].symbol;
        if (insn_writes(insn, method->isa->first_argument) && symbol &&
            starts_with(symbol, "klass("))
            type = arena_slice(arena, symbol + strlen("klass("), symbol + strlen(symbol) - 1);
    }
    return type;
}

// An operation's site is on its last instruction. One that is made of an exclusive load and store
// ends in the next block, where a failed comparison joins it.
static const Note *note_of_atomic(const Method *method, const Insn *atomic) {
    const Graph *graph = &method->graph;
    int block =
        MIN_OF(method_block_of(method, atomic) + atomic->hand_written, graph->blocks.count - 1);
    for (const Insn *insn = atomic; insn <= graph_last_insn(graph, block); insn++) {
        if (insn->note.site) return &insn->note;
    }
    return NULL;
}

// A monitor's own fast path is made of atomic instructions, which are not operations of their own.
static bool is_programmers_atomic(const Note *note) {
    const char *callee = note && note->bytecode ? after_marker(note->bytecode, " ") : NULL;
    return is_one_of(callee, "compareAnd* weakCompareAnd* getAnd*");
}

static void find_atomics(Arena *arena, Method *method) {
    bool has_monitors = false;
    vec_each (insn, method->graph.insns)
        has_monitors |=
            insn->role == ROLE_LOCK || (insn->callee && strstr(insn->callee, "monitor"));
    vec_each (insn, method->graph.insns) {
        if (insn->op != OP_ATOMIC || method->graph.blocks.items[method_block_of(method, insn)].cold)
            continue;
        const Note *note = note_of_atomic(method, insn);
        if ((has_monitors || method->body->osr) && !is_programmers_atomic(note)) continue;
        const Site *site = note ? note->site : method_site_of(method, insn);
        add_cost(arena, method, &method->locks,
                 (Cost){.insn = insn, .site = site, .subject = LOCK_ATOMIC});
    }
}

// Without code, the calls are those that the log says were not inlined.
static void add_logged_calls(Arena *arena, Method *method) {
    vec_each (call, method->body->decisions) {
        if (call->kind != DECISION_CALLED || call->never_ran) continue;
        if (method_decision_at(method, call->site, DECISION_CALLED) != call) continue;
        if (method_decision_at(method, call->site, DECISION_INLINED)) continue;
        if (method_decision_at(method, call->site, DECISION_INTRINSIC)) continue;
        add_cost(arena, method, &method->calls,
                 (Cost){method->graph.insns.items, call->site, call->subject, call});
    }
}

void facts_find_costs(Arena *arena, Method *method) {
    if (!body_has_code(method->body)) add_logged_calls(arena, method);
    vec_each (insn, method->graph.insns) {
        if (insn->role == ROLE_NONE ||
            method->graph.blocks.items[method_block_of(method, insn)].cold)
            continue;
        Cost cost = {.insn = insn, .site = insn->note.site};
        if (insn->role == ROLE_JAVA_CALL) {
            add_call(arena, method, insn);
        } else if (insn->role == ROLE_ALLOCATE) {
            cost.subject = allocated_type(arena, method, insn);
            add_cost(arena, method, &method->allocations, cost);
        } else if (insn->role == ROLE_LOCK) {
            cost.subject = LOCK_MONITOR;
            add_cost(arena, method, &method->locks, cost);
        }
    }
    find_atomics(arena, method);
    merge_copies(arena, &method->calls);
    merge_copies(arena, &method->allocations);
    merge_copies(arena, &method->locks);
}
