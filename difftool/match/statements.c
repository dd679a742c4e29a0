// Work is read from a loop's plainest part, which is scalar code on both sides, and is then looked
// up in the main loop to see whether it is done in vectors there.
#include "difftool/match/statements.h"

#include "normalizer/isa/sum.h"

#include <xxhash.h>

// Comparing two loops takes the product of their counts.
enum { MAX_STATEMENTS = 48 };

// A product with a constant may be a shift, a multiplication, or a sum of a value and its multiple.
static bool is_product(const Tracer *tracer, const Insn *insn) {
    Sum sum;
    if (!insn_as_sum(tracer->method->body->arch, insn, &sum) || !sum.count) return false;
    const Summand *a = &sum.summands[0], *b = &sum.summands[1];
    if (sum.count == 1) return a->factor > 1;
    return dataflow_read(tracer->flow, insn, a->operand, a->via) ==
           dataflow_read(tracer->flow, insn, b->operand, b->via);
}

// Each processor adds in several ways. Copying and widening are no operations of the program's.
static const char *operation_of(const Tracer *tracer, const Insn *insn) {
    if (is_product(tracer, insn)) return "*";
    if (insn->op == OP_ADD || insn->op == OP_STEP || insn->addend) return "+";
    bool only_moves = insn->op == OP_MOVE || insn->op == OP_ZERO;
    return only_moves || dataflow_at(tracer->flow, insn)->is_copy ? NULL : insn->mnemonic;
}

static void add_instruction(Tracer *tracer, const Insn *insn, Statement *statement) {
    Arena *arena = tracer->arena;
    const char *operation = operation_of(tracer, insn);
    if (operation) {
        bag_add_word(arena, &statement->operations, operation);
        const Operand *constant = insn_operand(insn, OPERAND_IMMEDIATE);
        if (constant && !constant->symbol)
            bag_add(arena, &statement->operations, &constant->value, sizeof constant->value);
    }
    if (!insn_accesses_heap(insn) || !dataflow_at(tracer->flow, insn)->loads) return;
    const Origin *place = tracer_place(tracer, insn);
    if (place->kind != ORIGIN_VM) bag_add_word(arena, &statement->reads, place->name);
}

// One machine loop, and where it stores each value.
typedef struct {
    Tracer *tracer;
    int index;
    HeapAccesses accesses;
    Map stores_by_insn; // that computed the value
} Part;

static Part part_of(Tracer *tracer, int index) {
    Part part = {tracer, index, loop_accesses(tracer, index)};
    vec_each (access, part.accesses) {
        const Value *stored = dataflow_read(tracer->flow, access->insn, 1, VIA_OPERAND);
        if (!access->stores || access->loads || !stored) continue;
        *map_place(tracer->arena, &part.stores_by_insn, &stored->insn, sizeof stored->insn) =
            access;
    }
    return part;
}

static void add_slice(const Part *part, const Slice *slice, Statement *statement) {
    vec_each (insn, slice->insns) {
        add_instruction(part->tracer, *insn, statement);
        const HeapAccess *store = map_find(&part->stores_by_insn, insn, sizeof *insn);
        if (store && !same(store->place->name, statement->target))
            bag_add_word(part->tracer->arena, &statement->forwarded, store->place->name);
    }
    bag_close(&statement->forwarded);
    bag_close(&statement->operations);
    bag_close(&statement->reads);
}

static Statement statement_of_store(const Part *part, const HeapAccess *store) {
    Tracer *tracer = part->tracer;
    Statement statement = {.kind = STATEMENT_STORE,
                           .target = store->place->name,
                           .is_vague = store->place->root == ORIGIN_UNKNOWN,
                           .site = store->insn->note.site};
    Values stored = {0};
    flow_each_read (use, dataflow_at(tracer->flow, store->insn)) {
        if (use->via == VIA_OPERAND) vec_push(tracer->arena, stored, use->value);
    }
    Slice slice = loop_slice(tracer, part->index, &stored);
    add_instruction(tracer, store->insn, &statement);
    add_slice(part, &slice, &statement);
    return statement;
}

static bool depends_on(const Slice *slice, const Value *phi) {
    vec_each (carried, slice->carried) {
        if (*carried == phi) return true;
    }
    return slice->is_cut;
}

// Values that each pass makes from their last, other than counters. `vector_bits` is that of the
// part itself.
static Statements reductions_in(const Part *part) {
    Tracer *tracer = part->tracer;
    const Graph *graph = &tracer->method->graph;
    int header = graph->loops.items[part->index].header;
    const Ints *from = &graph->blocks.items[header].predecessors;
    Statements reductions = {0};
    vec_each (phi, tracer->flow->phis[header]) {
        if (reductions.count == MAX_STATEMENTS || loop_step_of(tracer, part->index, *phi)) continue;
        Values next = {0};
        for (int i = 0; i < from->count; i++) {
            if (graph_loop_contains(graph, part->index, from->items[i]))
                vec_push(tracer->arena, next, (*phi)->inputs[i]);
        }
        Slice slice = loop_slice(tracer, part->index, &next);
        if (!slice.insns.count || !depends_on(&slice, *phi)) continue;
        Statement statement = {STATEMENT_REDUCTION,
                               .site = method_site_of(tracer->method, slice.insns.items[0])};
        vec_each (insn, slice.insns) {
            if (!statement.target) statement.target = operation_of(tracer, *insn);
            statement.vector_bits = MAX_OF(statement.vector_bits, (*insn)->vector_bits);
        }
        add_slice(part, &slice, &statement);
        vec_push(tracer->arena, reductions, statement);
    }
    return reductions;
}

// An inner loop's peeled iterations lie in the outer loop's blocks.
static bool may_be_of_inner_loop(const Method *method, const SourceLoop *loop, const Site *site) {
    Window near = window_around(0, loop->children.count);
    window_each (child, near) {
        if (!site || source_loop_covers(&method->loops.items[loop->children.items[child]], site))
            return true;
    }
    return false;
}

static bool has_store_at(const Statements *statements, const Site *site) {
    vec_each (statement, *statements) {
        if (statement->kind == STATEMENT_STORE && statement->site == site) return true;
    }
    return false;
}

// Each version of a loop may have statements of its own, which only their sites tell from copies.
static void add_stores(const Part *part, const SourceLoop *loop, bool needs_site,
                       Statements *statements) {
    Tracer *tracer = part->tracer;
    vec_each (access, part->accesses) {
        const Site *site = access->insn->note.site;
        if (!access->stores || statements->count == MAX_STATEMENTS) continue;
        if (site ? has_store_at(statements, site) : needs_site) continue;
        if (may_be_of_inner_loop(tracer->method, loop, site)) continue;
        vec_push(tracer->arena, *statements, statement_of_store(part, access));
    }
}

// The copies of one statement in the main loops.
typedef struct {
    int scalar, vector;
} Copies;

// A vector has the site of only one of its lanes, so the place decides if the site is not there.
// Iterations that did not fill a vector may be left scalar beside those that did.
static Copies copies_of_store(const Statement *statement, const HeapAccesses *main) {
    Copies at_site = {0}, to_place = {0};
    vec_each (access, *main) {
        if (!access->stores || !same(access->place->name, statement->target)) continue;
        bool is_at_site = statement->site && access->insn->note.site == statement->site;
        Copies *copies = is_at_site ? &at_site : &to_place;
        copies->vector += access->vector_bits > 0;
        copies->scalar += access->vector_bits == 0;
    }
    Copies copies = at_site.scalar || at_site.vector ? at_site : to_place;
    if (copies.vector) copies.scalar = 0;
    return copies;
}

static Copies copies_of_reduction(const Statement *statement, const Statements *main) {
    Copies copies = {0};
    vec_each (other, *main) {
        if (!bag_shared(&statement->reads, &other->reads)) continue;
        copies.vector += other->vector_bits > 0;
        copies.scalar += other->vector_bits == 0;
    }
    return copies;
}

static void find_paces(Tracer *tracer, const SourceLoop *loop, Statements *statements) {
    const MachineLoop *parts = tracer->method->machine_loops;
    vec_each (statement, *statements) {
        statement->vector_bits = 0;
        statement->is_scalar = !loop->vector_bits || statement->kind == STATEMENT_CALL;
    }
    // A main loop that runs once is no loop, and cannot be looked into.
    if (!loop->vector_bits || !parts[loop->main].vector_bits) return;

    HeapAccesses accesses = {0};
    vec_each (part, loop->parts) {
        if (parts[*part].part != PART_MAIN) continue;
        HeapAccesses own = loop_accesses(tracer, *part);
        vec_each (access, own) vec_push(tracer->arena, accesses, *access);
    }
    Part main = part_of(tracer, loop->main);
    Statements reductions = reductions_in(&main);
    vec_each (statement, *statements) {
        if (statement->kind == STATEMENT_CALL) continue;
        Copies copies = statement->kind == STATEMENT_STORE
                            ? copies_of_store(statement, &accesses)
                            : copies_of_reduction(statement, &reductions);
        if (copies.vector && !copies.scalar) statement->vector_bits = loop->vector_bits;
        statement->is_scalar = copies.scalar && !copies.vector;
    }
}

static void add_calls(Tracer *tracer, int part, Statements *statements) {
    const Method *method = tracer->method;
    loop_each_insn (insn, &method->graph, part) {
        if (insn->role != ROLE_JAVA_CALL || statements->count == MAX_STATEMENTS) continue;
        const Cost *call = method_call_at(method, insn->note.site);
        if (call) vec_push(tracer->arena, *statements, (Statement){STATEMENT_CALL, call->subject});
    }
}

Statements loop_work(Tracer *tracer, const SourceLoop *loop) {
    const Method *method = tracer->method;
    Part plainest = part_of(tracer, loop_plainest_part(method, loop));
    // What an outer loop carries is mostly made by the loops inside it.
    Statements statements = loop->children.count ? (Statements){0} : reductions_in(&plainest);
    add_stores(&plainest, loop, false, &statements);
    vec_each (index, loop->parts) {
        const MachineLoop *kind = &method->machine_loops[*index];
        if (loop->versions < 2 || kind->part == PART_OUTER || kind->vector_bits) continue;
        Part other = part_of(tracer, *index);
        add_stores(&other, loop, true, &statements);
    }
    add_calls(tracer, plainest.index, &statements);
    find_paces(tracer, loop, &statements);
    return statements;
}

uint64_t statement_shape(const Statement *statement) {
    uint64_t seed = (uint64_t)statement->reads.count << 8 | statement->kind;
    if (statement->kind == STATEMENT_CALL)
        seed = XXH3_64bits(statement->target, strlen(statement->target));
    return bag_hash(&statement->operations, seed);
}

// An edit that slows a statement down mostly adds to it, so what counts most is how much is kept.
static double overlap(const Bag *old, const Bag *new) {
    if (!old->count) return new->count ? 0.5 : 1;
    double kept = (double)bag_shared(old, new) / old->count;
    return 0.7 * kept + 0.3 * bag_similarity(old, new);
}

static double likeness_of_targets(const Statement *a, const Statement *b) {
    bool is_vague = a->is_vague || b->is_vague;
    if (same(a->target, b->target)) return is_vague ? 0.75 : 1;
    return is_vague ? 0.25 : 0;
}

double statement_likeness(const Statement *old, const Statement *new) {
    if (old->kind != new->kind) return 0;
    if (old->kind == STATEMENT_CALL) return same(old->target, new->target);
    double operations = overlap(&old->operations, &new->operations);
    double reads = overlap(&old->reads, &new->reads);
    // Once it has a loop of its own, `h |= out[i]` loads what it used to get from the statement
    // that stores it, and no longer seems to have that statement's arithmetic.
    if (bag_shared(&old->forwarded, &new->reads)) {
        operations = MAX_OF(operations, overlap(&new->operations, &old->operations));
        reads = 1;
    }
    if (bag_shared(&new->forwarded, &old->reads)) reads = 1;
    double likeness = 0.35 * likeness_of_targets(old, new) + 0.35 * operations + 0.3 * reads;
    // When parameters change places, or a new field moves the others, a name passes to another
    // array. Each of the two statements is then still there as it was.
    bool both_live_on =
        old->has_twin && new->has_twin &&statement_shape(old) != statement_shape(new);
    return both_live_on ? likeness / 2 : likeness;
}

bool statement_is_same(const Statement *a, const Statement *b, double likeness) {
    // Most reductions add, so that they both do says less than a store to the same array.
    bool stores_there = a->kind == STATEMENT_STORE && !a->is_vague && same(a->target, b->target);
    return likeness >= (stores_there ? 0.45 : 0.55);
}

double statements_likeness(const Statements *old, const Statements *new, bool *shares) {
    assert(old->count && new->count);
    double of_old = 0, of_new = 0;
    *shares = false;
    vec_each (a, *old) {
        double best = 0;
        vec_each (b, *new) {
            double likeness = statement_likeness(a, b);
            *shares |= statement_is_same(a, b, likeness);
            best = MAX_OF(best, likeness);
        }
        of_old += best;
    }
    vec_each (b, *new) {
        double best = 0;
        vec_each (a, *old) {
            double likeness = statement_likeness(a, b);
            best = MAX_OF(best, likeness);
        }
        of_new += best;
    }
    return (of_old / old->count + of_new / new->count) / 2;
}
