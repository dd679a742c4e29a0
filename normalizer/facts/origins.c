#include "normalizer/facts/origins.h"

#include "normalizer/facts/facts.h"
#include "normalizer/isa/isa.h"
#include "normalizer/isa/sum.h"

// A chain of more fields than this tells nothing, nor does a choice among more values.
enum { MAX_HOLDERS = 6, MAX_MERGED = 24, MAX_PARAMETERS = 256 };

static const Origin unknown = {ORIGIN_UNKNOWN, "?"};
static const Origin of_vm = {ORIGIN_VM, "vm", .root = ORIGIN_VM};
static const Origin allocated = {ORIGIN_NEW, "new", .root = ORIGIN_NEW};

// Like the machine's, this arithmetic wraps.
static int64_t multiply_add(int64_t a, int64_t b, int64_t c) {
    return (int64_t)((uint64_t)a * (uint64_t)b + (uint64_t)c);
}

Linear tracer_form(const Tracer *tracer, const Value *value) {
    const Linear *form = &tracer->forms[value->id];
    return form->count == NONE ? (Linear){{{value, 1}}, 1} : *form;
}

// Returns false if the form has no room for it.
static bool add_term(Linear *form, const Value *value, int64_t factor) {
    int at = 0;
    while (at < form->count && form->terms[at].value != value) at++;
    if (at == MAX_TERMS) return false;
    if (at == form->count) form->terms[form->count++] = (Term){value, 0};
    form->terms[at].factor = multiply_add(1, factor, form->terms[at].factor);
    if (!form->terms[at].factor) form->terms[at] = form->terms[--form->count];
    return true;
}

static bool expand(const Tracer *tracer, const Insn *insn, const Sum *sum, Linear *form) {
    *form = (Linear){.constant = sum->constant};
    for (const Summand *summand = sum->summands; summand < sum->summands + sum->count; summand++) {
        const Value *value = dataflow_read(tracer->flow, insn, summand->operand, summand->via);
        if (!value) return false;
        Linear part = tracer_form(tracer, value);
        form->constant = multiply_add(part.constant, summand->factor, form->constant);
        for (const Term *term = part.terms; term < part.terms + part.count; term++) {
            if (!add_term(form, term->value, multiply_add(term->factor, summand->factor, 0)))
                return false;
        }
    }
    return true;
}

static Linear whole_address(const Tracer *tracer, const Insn *insn) {
    Sum sum = insn_address_as_sum(insn, (int)(insn_operand(insn, OPERAND_MEMORY) - insn->operands));
    Linear form;
    if (expand(tracer, insn, &sum, &form)) return form;
    // With too many terms, the registers themselves will do.
    form = (Linear){.constant = sum.constant};
    for (const Summand *summand = sum.summands; summand < sum.summands + sum.count; summand++) {
        const Value *value = dataflow_read(tracer->flow, insn, summand->operand, summand->via);
        if (value) add_term(&form, value, summand->factor);
    }
    return form;
}

// In reverse postorder, whatever an instruction reads has its form already.
static void find_forms(Tracer *tracer) {
    const Graph *graph = &tracer->method->graph;
    for (int id = 0; id < tracer->flow->value_count; id++) tracer->forms[id].count = NONE;
    vec_each (block, graph->ordered) {
        block_each_insn (insn, graph, *block) {
            if (insn_accesses_heap(insn)) {
                Linear address = whole_address(tracer, insn);
                if (address.count == 1) tracer->is_object[address.terms[0].value->id] = true;
                continue;
            }
            const Value *result = dataflow_result(tracer->flow, insn);
            if (!result || result->insn != insn) continue;
            Sum sum;
            Linear form;
            if (insn_as_sum(tracer->method->body->arch, insn, &sum) &&
                expand(tracer, insn, &sum, &form))
                tracer->forms[result->id] = form;
        }
    }
}

static void name_parameters(Tracer *tracer) {
    Arena *arena = tracer->arena;
    Origin *parameters = tracer->parameters;
    parameters[ARGUMENT_RECEIVER] = (Origin){ORIGIN_PARAMETER, "this", .root = ORIGIN_PARAMETER};
    const char *signature = tracer->method->body->signature;
    const char *at = signature ? after_prefix(signature, "(") : NULL;
    Map counts = {0};
    for (int place = 1; at && *at && *at != ')' && place < MAX_PARAMETERS; place++) {
        const char *end = at + strspn(at, "[");
        if (*end == 'L') end += strcspn(end, ";");
        if (*end) end++;
        const char *type = arena_slice(arena, at, end);
        const char *name = arena_format(arena, "%s#%d", type, map_tally(arena, &counts, type));
        parameters[place] = (Origin){ORIGIN_PARAMETER, name, NULL, ORIGIN_PARAMETER, type};
        at = end;
    }
}

Tracer *tracer_new(Arena *arena, const Method *method) {
    const Dataflow *flow = method_dataflow(method);
    Tracer *tracer = NEW(arena, Tracer);
    *tracer = (Tracer){.arena = arena,
                       .method = method,
                       .flow = flow,
                       .forms = NEW_ARRAY(arena, Linear, flow->value_count),
                       .is_object = NEW_ARRAY(arena, bool, flow->value_count),
                       .origins = NEW_ARRAY(arena, const Origin *, flow->value_count),
                       .visits = NEW_ARRAY(arena, int, flow->value_count),
                       .parameters = NEW_ARRAY(arena, Origin, MAX_PARAMETERS)};
    find_forms(tracer);
    name_parameters(tracer);
    return tracer;
}

// "object(int[])" or "card_table", if the value is an address that the code holds; or NULL.
static const char *symbol_of(const Value *value) {
    if (value->kind != VALUE_DEFINED || value->insn->op == OP_CALL) return NULL;
    const Operand *constant = insn_operand(value->insn, OPERAND_IMMEDIATE);
    return constant ? constant->symbol : NULL;
}

static const Origin *parameter_of(const Tracer *tracer, const Value *value) {
    if (value->kind != VALUE_INCOMING || value->argument == NONE) return NULL;
    if (value->argument >= MAX_PARAMETERS) return NULL;
    const Origin *parameter = &tracer->parameters[value->argument];
    return parameter->name ? parameter : NULL;
}

// Nothing in the code says that a value is a reference, but nearly every array has its length read.
static int likeness_to_object(const Tracer *tracer, const Term *term) {
    enum { IS_NOT, MAY_BE_COMPRESSED, MAY_BE, HAS_FIELDS, IS_CERTAIN };
    const Origin *parameter = parameter_of(tracer, term->value);
    if (parameter)
        return !parameter->type || is_one_of(parameter->type, "[* L*") ? IS_CERTAIN : IS_NOT;
    if (symbol_of(term->value)) return IS_CERTAIN;
    if (tracer->is_object[term->value->id]) return HAS_FIELDS;
    return term->factor == 1 ? MAY_BE : MAY_BE_COMPRESSED;
}

Linear tracer_address(const Tracer *tracer, const Insn *insn, const Value **object) {
    Linear form = whole_address(tracer, insn);
    *object = NULL;
    if (!form.count) return form;
    Term *best = form.terms;
    for (Term *term = form.terms + 1; term < form.terms + form.count; term++) {
        if (likeness_to_object(tracer, term) > likeness_to_object(tracer, best)) best = term;
    }
    *object = best->value;
    *best = form.terms[--form.count];
    return form;
}

static const Origin *new_origin(const Tracer *tracer, Origin origin) {
    origin.root = origin.holder ? origin.holder->root : origin.kind;
    return arena_copy(tracer->arena, &origin, sizeof origin);
}

static const Origin *origin_within(Tracer *tracer, const Value *value, int depth);

// With a constant index an element looks like a field, unless the holder's type or the bytecode
// says otherwise. Elements start after the length, which is at offset 8 or 12.
static bool is_element(const Origin *holder, const Insn *insn, const Linear *rest) {
    enum { LAST_LENGTH_OFFSET = 12 };
    if (rest->count) return true;
    if (rest->constant <= LAST_LENGTH_OFFSET) return false;
    if (holder->type) return *holder->type == '[';
    if (holder->kind == ORIGIN_CONSTANT) return ends_with(holder->name, "[])");
    return bytecode_accesses_array(insn->note.bytecode);
}

static const Origin *place_within(Tracer *tracer, const Insn *insn, int depth) {
    const Value *object = NULL;
    Linear rest = tracer_address(tracer, insn, &object);
    const Origin *holder = origin_within(tracer, object, depth + 1);
    if (holder->kind == ORIGIN_VM) return holder;
    if (!is_element(holder, insn, &rest)) {
        const char *name =
            arena_format(tracer->arena, "%s.%lld", holder->name, (long long)rest.constant);
        return new_origin(tracer, (Origin){ORIGIN_FIELD, name, holder});
    }
    const char *name = arena_format(tracer->arena, "%s[]", holder->name);
    const char *type = holder->type ? after_prefix(holder->type, "[") : NULL;
    return new_origin(tracer, (Origin){ORIGIN_ELEMENT, name, holder, .type = type});
}

// Decompressing a pointer scales it, and leaves it the same object. NULL for a plain number.
static const Value *unscaled(const Tracer *tracer, const Value *value) {
    Linear form = tracer_form(tracer, value);
    if (!form.count) return NULL;
    return form.count == 1 ? form.terms[0].value : value;
}

// A phi has an origin if all that meets in it has the same. The two paths of an allocation meet in
// one, and so do the copies of a loop that each load the same field.
static const Origin *origin_of_phi(Tracer *tracer, const Value *phi, int depth) {
    const Value *merged[MAX_MERGED] = {phi};
    int count = 1;
    for (int next = 0; next < count; next++) {
        const Value *value = merged[next];
        for (int i = 0; value->kind == VALUE_PHI && i < value->input_count; i++) {
            const Value *input = value->inputs[i] ? unscaled(tracer, value->inputs[i]) : NULL;
            if (!input) continue;
            if (input->kind == VALUE_DEFINED && input->insn->role == ROLE_ALLOCATE)
                return &allocated;
            int known = 0;
            while (known < count && merged[known] != input) known++;
            if (known == MAX_MERGED) return &unknown;
            if (known == count) merged[count++] = input;
        }
    }
    const Origin *common = NULL;
    for (int i = 0; i < count; i++) {
        if (merged[i]->kind == VALUE_PHI) continue;
        const Origin *origin = origin_within(tracer, merged[i], depth + 1);
        if (common && !same(common->name, origin->name)) return &unknown;
        common = origin;
    }
    return common ? common : &unknown;
}

// A load reads nothing but its address, unlike arithmetic that has an operand in memory.
static bool only_loads(const Tracer *tracer, const Insn *insn) {
    const InsnFlow *flow = dataflow_at(tracer->flow, insn);
    flow_each_read (use, flow) {
        if (use->via != VIA_BASE && use->via != VIA_INDEX) return false;
    }
    return flow->loads;
}

static const Origin *origin_of_result(Tracer *tracer, const Value *value, int depth) {
    const Insn *insn = value->insn;
    if (insn->role == ROLE_ALLOCATE) return &allocated;
    if (insn->op == OP_CALL) {
        const char *name = arena_format(tracer->arena, "%s()", insn->callee ? insn->callee : "");
        return new_origin(tracer, (Origin){ORIGIN_RESULT, name});
    }
    const char *symbol = symbol_of(value);
    if (symbol && !is_one_of(symbol, "object(* class(* string(*")) return &of_vm;
    if (symbol) return new_origin(tracer, (Origin){ORIGIN_CONSTANT, symbol});
    const Operand *memory = insn_operand(insn, OPERAND_MEMORY);
    if (memory && memory->reg.kind == REG_THREAD) return &of_vm;
    if (!insn_accesses_heap(insn) || !only_loads(tracer, insn)) return &unknown;
    return place_within(tracer, insn, depth);
}

static const Origin *origin_within(Tracer *tracer, const Value *value, int depth) {
    value = value ? unscaled(tracer, value) : NULL;
    if (!value || depth > MAX_HOLDERS) return &unknown;
    const Origin **known = &tracer->origins[value->id];
    if (*known) return *known;
    // A walk along a linked list comes back to where it started.
    *known = &unknown;
    if (parameter_of(tracer, value)) *known = parameter_of(tracer, value);
    if (value->kind == VALUE_PHI) *known = origin_of_phi(tracer, value, depth);
    if (value->kind == VALUE_DEFINED) *known = origin_of_result(tracer, value, depth);
    return *known;
}

const Origin *tracer_origin(Tracer *tracer, const Value *value) {
    return origin_within(tracer, value, 0);
}

const Origin *tracer_place(Tracer *tracer, const Insn *insn) {
    assert(insn_accesses_heap(insn));
    return place_within(tracer, insn, 0);
}
