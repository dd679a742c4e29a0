// Says what each instruction is for. Most are known by their own operation. A type check, a barrier
// or an allocation is a sequence of ordinary ones, and those are known by their bytecode.
#include "normalizer/estimate/steps.h"

#include "normalizer/canon/resolve.h"
#include "normalizer/names.h"

// In cycles. The calls are without the callee's own entry and exit, which its code shows.
enum {
    DIRECT_CALL = 4,
    VIRTUAL_CALL = 6,
    MEGAMORPHIC_CALL = 12,
    INTERFACE_CALL = 20,
    MONITOR = 40,
    ATOMIC = 18,
    FENCE = 18,
    ALLOCATION = 4, // beyond its instructions: the collector's share, and memory that is not cached
    BYTES_IN_A_CYCLE = 12,
    GUESSED_BYTES = 48,
    SUPERTYPE_SCAN = 60,
    STACK_TRACE = 2500,
    DEOPTIMIZATION = 30000,
};

// A predictor that knows only the odds misses the rarer way each time. Real ones learn patterns.
static const double MISSES_IN_RARER_WAY = 0.5;

static const struct {
    const char *names;
    int cycles;
} stub_costs[] = {{"pow", 70}, {"exp log log10 sin cos tan tanh cbrt", 40}, {"*", 24}};

typedef struct {
    Arena *arena;
    const Method *method;
    const Dataflow *flow;
    Priced *priced;
    Sites barriers;    // the stores that have one
    Sites allocations; // and so on
    Sites atomics;
    Strings interfaces; // that are searched for
} Pricer;

// HotSpot marks only the last instruction of a run, and a run may span blocks. One that ends a
// block with no mark after it was moved there, and goes with what came before.
static const Note **notes_in_force(Arena *arena, const Graph *graph) {
    static const Note none = {0};
    const Note **notes = NEW_ARRAY(arena, const Note *, graph->insns.count);
    const Note *next = &none;
    for (int i = graph->insns.count - 1; i >= 0; i--) {
        const Insn *insn = &graph->insns.items[i];
        if (!insn_falls_through(insn) || insn->op == OP_CALL) next = &none;
        if (insn->note.site) next = &insn->note;
        notes[i] = next;
    }
    for (int i = 1; i < graph->insns.count; i++) {
        if (notes[i] == &none && graph->block_of[i] == graph->block_of[i - 1])
            notes[i] = notes[i - 1];
    }
    return notes;
}

static bool touches_collector(const Insn *insn) {
    for (const Operand *operand = insn->operands; operand < insn->operands + insn->operand_count;
         operand++) {
        if (same(operand->symbol, SYMBOL_CARD_TABLE)) return true;
        if (operand->kind == OPERAND_MEMORY && operand->reg.kind == REG_THREAD) return true;
    }
    return false;
}

// C2 repeats an instruction to clear memory, or else to search a class's supertypes.
static bool is_scan(const Pricer *pricer, const Insn *insn) {
    const Priced *priced = &pricer->priced[insn - pricer->method->graph.insns.items];
    return priced->cost.kind == WORK_STRING && !dataflow_at(pricer->flow, insn)->stores;
}

static const char *class_sought(const Method *method, const Insn *scan) {
    const Graph *graph = &method->graph;
    const char *sought = "";
    int block = method_block_of(method, scan);
    for (int steps = 0; steps < 2 && block != NONE && !*sought; steps++) {
        block_each_insn (insn, graph, block) {
            const char *symbol = insn->operands[1].symbol;
            if (symbol && starts_with(symbol, "klass(")) sought = symbol;
        }
        block = graph->blocks.items[block].dominator;
    }
    return sought;
}

static void find_sequences(Pricer *pricer, const Note **notes) {
    Arena *arena = pricer->arena;
    const Method *method = pricer->method;
    vec_each (cost, method->locks) {
        if (same(cost->subject, LOCK_ATOMIC)) sites_add_once(arena, &pricer->atomics, cost->site);
    }
    for (int i = 0; i < method->graph.insns.count; i++) {
        const Insn *insn = &method->graph.insns.items[i];
        const Note *note = notes[i];
        if (pricer->priced[i].runs == 0) continue;
        if (insn->role == ROLE_ALLOCATE) sites_add_once(arena, &pricer->allocations, note->site);
        if (touches_collector(insn) && is_one_of(note->bytecode, "aastore putfield* putstatic*"))
            sites_add_once(arena, &pricer->barriers, note->site);
        if (is_scan(pricer, insn))
            strings_add_once(arena, &pricer->interfaces, class_sought(method, insn));
    }
}

// A slow path runs seldom, and stands for a fast path that runs as often as the test before it.
static double runs_of_fast_path(const Method *method, const Insn *slow) {
    enum { MOST_STEPS = 4 };
    int block = method_block_of(method, slow);
    double own = method->runs[block];
    for (int steps = 0; steps < MOST_STEPS && block > 0; steps++) {
        block = method->graph.blocks.items[block].dominator;
        if (block == NONE) break;
        if (method->runs[block] > 10 * own) return method->runs[block];
    }
    return own;
}

static int cycles_of_call(const Insn *insn, const Decision *call) {
    if (!is_one_of(insn->note.reloc, "virtual_call*")) return DIRECT_CALL;
    if (call && call->receivers.count == 1) return VIRTUAL_CALL;
    return is_one_of(insn->note.bytecode, "invokeinterface*") ? INTERFACE_CALL : MEGAMORPHIC_CALL;
}

// C2 inlines an exception's constructor only if it is very hot. The one that takes two booleans is
// for exceptions that have no stack trace.
static bool records_stack_trace(const Decision *call) {
    if (ends_with(call->subject, "::fillInStackTrace")) return name_is_jdk(call->subject);
    bool is_constructor = ends_with(call->subject, "Exception::<init>") ||
                          ends_with(call->subject, "Error::<init>") ||
                          same(call->subject, "java.lang.Throwable::<init>");
    return is_constructor && name_is_jdk(call->subject) && !ends_with(call->signature, "ZZ)V");
}

static void price_call(const Method *method, const Insn *insn, Priced *priced) {
    Charge *charge = &priced->charge;
    const Decision *call = method_decision_for_call(method, insn);
    if (call && (call->never_ran || call->kind == DECISION_INTRINSIC)) return;
    *charge = (Charge){CHARGE_CALL,
                       insn->note.site,
                       call ? call->subject : insn->callee,
                       charge->loop,
                       cycles_of_call(insn, call),
                       1,
                       .call = call};
    if (!call || !records_stack_trace(call)) return;
    charge->kind = CHARGE_EXCEPTION;
    charge->cycles = STACK_TRACE;
}

// A call of a leaf routine has no site. It is known by its name, as libmPow is by Math.pow().
// Failing that, it is the only intrinsic in its loop.
static const Decision *intrinsic_behind(const Method *method, const Insn *insn,
                                        const Charge *charge) {
    const Decision *found = NULL, *in_loop = NULL;
    int count_in_loop = 0;
    vec_each (call, method->body->decisions) {
        if (call->kind != DECISION_INTRINSIC) continue;
        if (call->site == charge->site) return call;
        if (charge->loop != NONE &&
            source_loop_covers(&method->loops.items[charge->loop], call->site)) {
            count_in_loop += !in_loop || in_loop->site != call->site;
            in_loop = call;
        }
        if (!strcasestr(insn->callee, name_method_part(call->subject))) continue;
        if (!found || call->runs > found->runs) found = call;
    }
    return found || count_in_loop != 1 ? found : in_loop;
}

static void price_stub(const Method *method, const Insn *insn, Charge *charge) {
    const Decision *intrinsic = intrinsic_behind(method, insn, charge);
    const char *name = intrinsic ? name_method_part(intrinsic->subject) : insn->callee;
    int row = 0;
    while (!is_one_of(name, stub_costs[row].names)) row++;
    bool seeks_interface = starts_with(insn->callee, "lookup_secondary_supers");
    charge->kind = seeks_interface ? CHARGE_TYPE_CHECK : CHARGE_STUB;
    if (seeks_interface) charge->subject = SUBJECT_INTERFACE;
    charge->cycles = stub_costs[row].cycles;
    charge->runs = 1;
    if (!intrinsic) return;
    charge->subject = intrinsic->subject;
    charge->site = intrinsic->site;
}

static void price_allocation(const Pricer *pricer, const Insn *insn, Priced *priced) {
    Charge *charge = &priced->charge;
    priced->runs = runs_of_fast_path(pricer->method, insn);
    priced->cost = (InsnCost){0};
    charge->kind = CHARGE_ALLOCATION;
    charge->amount = allocation_bytes(pricer->method, pricer->flow, insn);
    charge->cycles =
        ALLOCATION + (charge->amount > 0 ? charge->amount : GUESSED_BYTES) / BYTES_IN_A_CYCLE;
    charge->runs = 1;
}

// A field whose object is the same in every pass, and which the loop loads all the same.
static bool is_reload(const Pricer *pricer, const Insn *insn) {
    const Graph *graph = &pricer->method->graph;
    int loop = graph->blocks.items[method_block_of(pricer->method, insn)].loop;
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    if (loop == NONE || !insn_accesses_heap(insn) || insn_stores_to_heap(insn)) return false;
    if (!is_one_of(insn->note.bytecode, "getfield* getstatic*")) return false;
    flow_each_read (use, dataflow_at(pricer->flow, insn)) {
        if (use->operand != memory - insn->operands) continue;
        if (!value_is_invariant(graph, loop, use->value)) return false;
    }
    return true;
}

static void stall(Priced *priced, ChargeKind kind, const char *subject, double cycles) {
    priced->cost = (InsnCost){.slots = 1};
    priced->charge.kind = kind;
    priced->charge.subject = subject;
    priced->charge.cycles = cycles;
    priced->charge.runs = 1;
}

// A class remembers the last interface that it was tested for, and is scanned for any other. So one
// test alone finds its answer there, and tests for several in one loop may evict each other's.
static void price_scan(const Pricer *pricer, const Insn *insn, Priced *priced) {
    const double missing = 0.25;
    stall(priced, CHARGE_TYPE_CHECK, SUBJECT_INTERFACE, SUPERTYPE_SCAN);
    const Method *method = pricer->method;
    int test = method->graph.blocks.items[method_block_of(method, insn)].dominator;
    bool may_be_evicted = pricer->interfaces.count > 1 && priced->charge.loop != NONE;
    priced->runs = may_be_evicted && test != NONE ? missing * method->runs[test] : 0;
}

static void price(const Pricer *pricer, const Insn *insn, const Note *note, Priced *priced) {
    const Method *method = pricer->method;
    Charge *charge = &priced->charge;
    bool has_barrier = note->site && sites_contain(&pricer->barriers, note->site);
    if (insn->role == ROLE_JAVA_CALL) {
        price_call(method, insn, priced);
    } else if (insn->role == ROLE_ALLOCATE) {
        price_allocation(pricer, insn, priced);
    } else if (insn->role == ROLE_LOCK) {
        stall(priced, CHARGE_LOCK, LOCK_MONITOR, MONITOR);
        priced->runs = runs_of_fast_path(method, insn);
    } else if (insn->op == OP_ATOMIC) {
        bool is_own = note->site && sites_contain(&pricer->atomics, note->site);
        priced->cost = (InsnCost){.slots = 1}; // a monitor's are in its own price
        if (is_own) stall(priced, CHARGE_LOCK, LOCK_ATOMIC, ATOMIC);
    } else if (insn->op == OP_FENCE &&
               !(has_barrier && priced->runs < runs_of_fast_path(method, insn))) {
        const char *field =
            is_one_of(note->bytecode, "put*") ? after_marker(note->bytecode, " ") : NULL;
        stall(priced, CHARGE_FENCE, field, FENCE);
    } else if (is_scan(pricer, insn)) {
        price_scan(pricer, insn, priced);
    } else if (has_barrier || same(note->bytecode, "aastore")) {
        charge->kind = CHARGE_BARRIER;
    } else if (insn->role == ROLE_RUNTIME && insn->op == OP_CALL) {
        price_stub(method, insn, charge);
    } else if (insn->op == OP_DIVIDE || priced->cost.kind == WORK_FLOAT_DIVISION) {
        charge->kind = CHARGE_DIVISION;
        charge->subject = insn->op == OP_DIVIDE ? NULL : SUBJECT_FLOATING_POINT;
        charge->runs = 1;
    } else if (priced->cost.kind == WORK_CONVERSION ||
               is_one_of(note->bytecode, "f2i f2l d2i d2l")) {
        charge->kind = CHARGE_CONVERSION;
        charge->runs = priced->cost.kind == WORK_CONVERSION;
    } else if (note->site && sites_contain(&pricer->allocations, note->site)) {
        charge->kind = CHARGE_ALLOCATION;
    } else if (is_one_of(note->bytecode, "instanceof checkcast")) {
        charge->kind = CHARGE_TYPE_CHECK;
    } else if (is_reload(pricer, insn)) {
        charge->kind = CHARGE_RELOAD;
        charge->subject = after_marker(insn->note.bytecode, " ");
        charge->runs = 1;
    }
}

// A `new` is not counted, but the call of the constructor after it is.
static const Decision *constructor_after(const Method *method, const Site *site) {
    const Decision *nearest = NULL;
    vec_each (call, method->body->decisions) {
        if (call->site->caller != site->caller || call->site->bci <= site->bci || call->runs == 0)
            continue;
        if (!same(call->site->method, site->method) || !ends_with(call->subject, "::<init>"))
            continue;
        if (!nearest || call->site->bci < nearest->site->bci) nearest = call;
    }
    return nearest;
}

// How often a call, a lock or an allocation is made, given how often the flow leads to it.
static double corrected(const Method *method, const Insn *insn, const Charge *charge,
                        double followed) {
    const Decision *constructor = insn->role == ROLE_ALLOCATE && same(insn->note.bytecode, "new")
                                      ? constructor_after(method, charge->site)
                                      : NULL;
    double counted = 0;
    bool is_upper_bound = false;
    if (charge->call && charge->call->runs > 0) {
        counted = method_counted_runs(method, charge->call);
        // The depth of a recursion is very sensitive to this.
        if (counted > 0 && same(charge->subject, method->body->name)) return counted;
        // Where the common receivers were inlined, the call is made only for the rest.
        is_upper_bound = method_decision_at(method, charge->site, DECISION_INLINED);
    } else if (constructor) {
        counted = method_counted_runs(method, constructor);
    } else {
        const Site *call = charge->site->caller;
        const Site *loop = charge->loop == NONE ? NULL : method->loops.items[charge->loop].site;
        if (!call || (loop && site_depth(loop) > site_depth(call))) return followed;
        counted = method_frame_runs(method, charge->site);
        is_upper_bound = charge->site->bci >= 0; // a synchronized method always locks
    }
    if (counted <= 0 || counts_agree(counted, followed)) return followed;
    return is_upper_bound ? MIN_OF(counted, followed) : counted;
}

// The profile's counts make up for wrong guesses on the way to a site. They also find the calls in
// handlers and on the way to a throw, where no flow leads.
static void correct_runs(Arena *arena, const Method *method, Priced *priced) {
    const double next_to_never = 1e-9;
    Map totals = {0};
    double **total_of = NEW_ARRAY(arena, double *, method->graph.insns.count);
    for (int i = 0; i < method->graph.insns.count; i++) {
        const Charge *charge = &priced[i].charge;
        bool is_counted =
            charge->call || charge->kind == CHARGE_LOCK || charge->kind == CHARGE_ALLOCATION;
        if (!is_counted || !charge->site || charge->runs == 0) continue;
        const uintptr_t key[] = {(uintptr_t)charge->site, charge->kind};
        void **total = map_place(arena, &totals, key, sizeof key);
        if (!*total) *total = NEW(arena, double);
        priced[i].runs = MAX_OF(priced[i].runs, next_to_never);
        total_of[i] = *total;
        *total_of[i] += priced[i].runs;
    }
    for (int i = 0; i < method->graph.insns.count; i++) {
        if (!total_of[i]) continue;
        priced[i].runs *=
            corrected(method, &method->graph.insns.items[i], &priced[i].charge, *total_of[i]) /
            *total_of[i];
    }
}

// Whether the block ends in a choice between two ways on, both in its loop.
static bool is_fork(const Graph *graph, int block) {
    const Block *blocks = graph->blocks.items;
    int loop = blocks[block].loop;
    if (graph_last_insn(graph, block)->op != OP_BRANCH || blocks[block].cold) return false;
    vec_each (to, blocks[block].successors) {
        if (blocks[*to].cold || (loop != NONE && !graph_loop_contains(graph, loop, *to)))
            return false;
    }
    return true;
}

static bool main_loop_forks(const Method *method, int loop) {
    vec_each (block, method->graph.loops.items[method->loops.items[loop].main].blocks) {
        if (is_fork(&method->graph, *block)) return true;
    }
    return false;
}

// Not every copy of an `if` is known for one. So each is charged once, at its busiest copy that is,
// for as often as it was counted.
static void price_misses(Arena *arena, const Method *method, Priced *priced) {
    const Graph *graph = &method->graph;
    Map copies = {0};
    for (int block = 0; block < graph->blocks.count; block++) {
        const Branch *branch = method->branch_of[block];
        if (!branch || !is_fork(graph, block) || sites_contain(&method->loop_tests, branch->site))
            continue;
        Priced *copy = &priced[graph->blocks.items[block].end - 1];
        Priced **best = (Priced **)map_place(arena, &copies, &branch, sizeof(const Branch *));
        if (copy->runs > 0 && (!*best || copy->runs > (*best)->runs)) *best = copy;
    }
    vec_each (branch, method->body->branches) {
        Priced *copy = map_find(&copies, &branch, sizeof(const Branch *));
        if (!copy || copy->charge.runs > 0) continue;
        double count = (double)(branch->taken + branch->not_taken);
        double runs = count * method_frame_runs(method, branch->site);
        int loop = copy->charge.loop;
        // One that was hoisted out of its loop is counted in each iteration all the same.
        bool is_in_main = loop != NONE && main_loop_forks(method, loop) &&
                          source_loop_covers(&method->loops.items[loop], branch->site);
        if (runs <= 0 || (!is_in_main && runs > copy->runs)) runs = copy->runs;
        double rarer = (double)MIN_OF(branch->taken, branch->not_taken) / count;
        copy->charge.kind = CHARGE_MISPREDICTION;
        copy->charge.site = branch->site;
        copy->charge.amount = rarer;
        copy->charge.runs = runs / copy->runs;
        copy->charge.cycles = copy->charge.runs * rarer * MISSES_IN_RARER_WAY *
                              (double)method->isa->mispredict_cycles;
    }
}

// A switch has no counts. One that has two arms that run is taken to vary about as much as the
// chain of tests that it could stand for. It is charged at the branch that all of its choices pass.
static void price_switches(const Method *method, const Note **notes, Priced *priced) {
    const double rarer = 0.4;
    const Graph *graph = &method->graph;
    for (int block = 0; block < graph->blocks.count; block++) {
        int last = graph->blocks.items[block].end - 1, above = graph->blocks.items[block].dominator;
        bool is_table = graph->blocks.items[block].successors.count > 2;
        if (!is_table && (!is_fork(graph, block) ||
                          !is_one_of(notes[last]->bytecode, "tableswitch lookupswitch")))
            continue;
        if (above != NONE && is_fork(graph, above) &&
            notes[graph->blocks.items[above].end - 1]->site == notes[last]->site)
            continue;
        Charge *charge = &priced[last].charge;
        if (charge->runs > 0) continue;
        charge->kind = CHARGE_MISPREDICTION;
        charge->subject = SUBJECT_SWITCH;
        charge->runs = 1;
        charge->cycles = rarer * MISSES_IN_RARER_WAY * (double)method->isa->mispredict_cycles;
    }
}

// A trap that the method goes on running into, without being compiled again.
static void price_traps(Arena *arena, const Method *method, Priced *priced) {
    enum { LEAST_REPEATS = 20 };
    Sites charged = {0};
    for (int i = 0; i < method->graph.insns.count; i++) {
        const Insn *insn = &method->graph.insns.items[i];
        if (insn->role != ROLE_TRAP || !insn->note.site) continue;
        const Decision *trap = method_decision_at(method, insn->note.site, DECISION_DEOPTIMIZED);
        if (!trap || trap->times < LEAST_REPEATS || !trap->reason) continue;
        if (!starts_with(trap->reason, insn->callee)) continue;
        if (sites_contain(&charged, trap->site)) continue;
        sites_add_once(arena, &charged, trap->site);
        stall(&priced[i], CHARGE_DEOPTIMIZATION, trap->reason, DEOPTIMIZATION);
        priced[i].charge.amount = trap->times;
        // No count says in how many calls that was, but a workload makes some tens of thousands.
        priced[i].runs = MIN_OF(trap->times / 20000.0, 1);
    }
}

Priced *price_instructions(Arena *arena, const Method *method, const Dataflow *flow) {
    const Graph *graph = &method->graph;
    Pricer pricer = {arena, method, flow, NEW_ARRAY(arena, Priced, graph->insns.count)};
    const Note **notes = notes_in_force(arena, graph);
    for (int i = 0; i < graph->insns.count; i++) {
        Priced *priced = &pricer.priced[i];
        priced->runs = method->runs[graph->block_of[i]];
        priced->charge.site = notes[i]->site;
        priced->charge.loop = method_loop_of(method, graph->block_of[i]);
        if (priced->runs > 0) priced->cost = method->isa->cost(&graph->insns.items[i]);
    }
    find_sequences(&pricer, notes);
    for (int i = 0; i < graph->insns.count; i++) {
        const Insn *insn = &graph->insns.items[i];
        if (pricer.priced[i].runs > 0 || insn->role == ROLE_JAVA_CALL)
            price(&pricer, insn, notes[i], &pricer.priced[i]);
    }
    correct_runs(arena, method, pricer.priced);
    price_misses(arena, method, pricer.priced);
    price_switches(method, notes, pricer.priced);
    price_traps(arena, method, pricer.priced);
    return pricer.priced;
}
