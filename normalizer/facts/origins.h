// Where the values in a method come from, in terms that mean the same in another compilation and
// owe nothing to the names in the source.
//
// Each integer or address is first written as a linear form: a sum of multiples of values that are
// not sums themselves. An address then has one term that is an object, and that object is followed
// back through loads to a parameter, a constant, an allocation or a call.
#pragma once

#include "normalizer/flow/dataflow.h"
#include "normalizer/method.h"

enum { MAX_TERMS = 4 };

typedef struct {
    const Value *value;
    int64_t factor;
} Term;

typedef struct {
    Term terms[MAX_TERMS];
    int count;
    int64_t constant;
} Linear;

typedef enum {
    ORIGIN_UNKNOWN,   // computed, or different things on different paths
    ORIGIN_PARAMETER, // or the receiver
    ORIGIN_CONSTANT,  // the code does not say which, so all of one type are one origin
    ORIGIN_NEW,       // allocated in this method
    ORIGIN_RESULT,    // of a call
    ORIGIN_FIELD,     // of `holder`; an array's length is one
    ORIGIN_ELEMENT,   // any of the array `holder`
    ORIGIN_VM,        // the thread's buffers, or the collector's tables
} OriginKind;

typedef struct Origin {
    OriginKind kind;
    // Equal for the same origin in two methods: "this.16", "[[I#2[]", "class(K).112", "?.12".
    // A parameter is counted among those of its type, so one of another type can be added freely.
    const char *name;
    const struct Origin *holder;
    OriginKind root;  // the kind of the outermost holder
    const char *type; // a descriptor, if it is known
} Origin;

// One method's values. It lives as long as its arena, and remembers what it was asked.
typedef struct {
    Arena *arena;
    const Method *method;
    const Dataflow *flow;
    Linear *forms;          // these three by value
    bool *is_object;        // some address consists of it alone
    const Origin **origins; // NULL until asked for
    int *visits, visit;     // by value, for a walk to mark where it has been
    Origin *parameters;     // by Value.argument
} Tracer;

// The work is linear in the method.
Tracer *tracer_new(Arena *arena, const Method *method);

// A value that is no sum is its own only term.
Linear tracer_form(const Tracer *tracer, const Value *value);
// The address that an instruction reads or writes in the heap. Sets `object` to the term that is
// the array or object, or NULL, and returns the rest.
Linear tracer_address(const Tracer *tracer, const Insn *insn, const Value **object);
// Never NULL. `value` may be.
const Origin *tracer_origin(Tracer *tracer, const Value *value);
// The field or element that an instruction reads or writes in the heap.
const Origin *tracer_place(Tracer *tracer, const Insn *insn);
