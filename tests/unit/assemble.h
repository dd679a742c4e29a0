// Small bodies written by hand.
#pragma once

#include "tests/unit/fixtures.h"

// Each line is one of these, and may end in a comment:
//   ffc0        bytes
//   7c top      an opcode, then the 8-bit distance to a label
//   top:        a label
//   trap e4     an uncommon trap with the request 0xffffffe4
//   rethrow     the jump that passes an exception to the caller
Body *assemble(const char *source);
// Decodes bytes that are exactly one instruction.
Insn decode_hex(const char *hex);
