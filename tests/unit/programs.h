// Random programs, and a small compiler that makes every choice at random. It knows nothing of the
// canonical form, so it can say which pieces of code ought to have one fingerprint.
#pragma once

#include "tests/unit/fixtures.h"

typedef enum { DO_ADD, DO_MULTIPLY, DO_XOR, DO_SUBTRACT, DO_ADD_CONSTANT, DO_LOAD, DOINGS } Doing;

// Values are numbered: the two arguments, the loop's variables, then the loop's operations.
enum { FIRST_VARIABLE = 2, FIRST_OPERATION = 5, VALUES = 20, STORES = 3 };
enum { VARIABLES = FIRST_OPERATION - FIRST_VARIABLE };

typedef struct {
    Doing doing;
    int left, right; // values
    int constant;    // or the offset of a field
} Operation;

// static int f(Object fields, int a, int b): a loop whose variables all start as a.
typedef struct {
    Operation operations[VALUES]; // by value
    struct {
        int offset, value;
    } stores[STORES];
    int next[VARIABLES]; // the variables' values in the next pass
    int result;
} Sketch;

Sketch sketch_random(Random *random);
// Chooses the registers, the spills, the schedule, the order of operands that commute, the sense of
// the loop's branch and the address.
const Method *sketch_compile(const Sketch *sketch, Arch arch, Random *random);
