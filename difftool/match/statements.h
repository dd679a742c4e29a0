// A loop's statements, as its machine code shows them. Each ends in one effect: a store, a value
// that is carried to the next pass, or a call. It is known by that effect, by the arithmetic that
// leads to it, and by the arrays and fields that it reads. So it stays the same when it moves to
// another loop, and when its variables are renamed.
#pragma once

#include "difftool/match/similarity.h"
#include "normalizer/facts/accesses.h"

typedef enum { STATEMENT_STORE, STATEMENT_REDUCTION, STATEMENT_CALL } StatementKind;

typedef struct Statement {
    StatementKind kind;
    const char *target; // the place, the operation that accumulates, or the callee
    bool is_vague;      // the place could not be traced, so its name proves little
    Bag operations, reads;
    Bag forwarded;    // the places whose new value it uses as another statement has just stored it
    const Site *site; // may be NULL

    // How the main loop does it. Where that cannot be told, it is neither.
    int vector_bits;
    bool is_scalar;

    // From match_loops().
    const struct MatchedLoop *loop;
    bool has_twin;                       // the other side has work of the same shape
    const struct Statement *counterpart; // the same statement over there, or NULL
} Statement;

typedef VEC(Statement) Statements;

// Leaves out that of the loops inside it.
Statements loop_work(Tracer *tracer, const SourceLoop *loop);
// Equal for work that differs at most in which arrays it uses.
uint64_t statement_shape(const Statement *statement);
// From 0 to 1.
double statement_likeness(const Statement *old, const Statement *new);
// Whether they are alike enough to be one statement, perhaps edited.
bool statement_is_same(const Statement *a, const Statement *b, double likeness);
// How much of each one's work the other has, from 0 to 1. Sets `shares` if any is the same.
double statements_likeness(const Statements *old, const Statements *new, bool *shares);
