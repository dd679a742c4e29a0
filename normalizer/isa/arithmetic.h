// What a scalar instruction computes, in the terms of the Java operation that it came from.
#pragma once

#include "normalizer/isa/insn.h"

typedef enum {
    ARITHMETIC_OTHER,
    ARITHMETIC_NONE, // it only loads, stores or copies
    ARITHMETIC_WIDEN,
    ARITHMETIC_CONVERT, // to or from floating point
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_MULTIPLY_HIGH, // which is also how a long is divided by a constant
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_XOR,
    ARITHMETIC_SHIFT_LEFT, // the count is the last operand
    ARITHMETIC_SHIFT_RIGHT,
    ARITHMETIC_ROTATE,
    ARITHMETIC_COMPARE,
    ARITHMETIC_SELECT, // by the flags
} ArithmeticKind;

typedef struct {
    ArithmeticKind kind;
    bool is_float; // these two are of its result
    int bits;
    bool is_unsigned; // of a widening or a shift
    char from;        // what a conversion reads, as the bytecode spells it: i, l, f or d
    int addend;       // the operand that a multiplication then adds, or 0
} Arithmetic;

Arithmetic insn_arithmetic(Arch arch, const Insn *insn);

static inline char arithmetic_type(bool is_float, int bits) {
    return (is_float ? "fd" : "il")[bits == 64];
}
