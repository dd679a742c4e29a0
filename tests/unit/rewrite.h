// Rewrites machine code as another run of the JVM might have emitted it. Only encodings and the
// JVM's own notes guide this, so it shares no judgement with the canonical form that it tests.
#pragma once

#include "normalizer/isa/x86_shape.h"
#include "tests/unit/fixtures.h"

typedef struct {
    int at; // in the body's code
    X86Shape shape;
    const char *reloc; // or NULL
} Encoded;

typedef VEC(Encoded) Encodings;

Encodings encodings_of(const Body *body);

// Moves the code, the JVM's stubs and tables, and each object and class, all independently.
Body *rewrite_relocated(const Body *body, Random *random);
// Puts nops of any length before random instructions.
Body *rewrite_padded(const Body *body, Random *random);
// Permutes r8 to r11 and r14, which have no fixed role and need no change of length.
Body *rewrite_registers(const Body *body, Random *random);
