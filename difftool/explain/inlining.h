// HotSpot's reasons for not inlining, with the numbers that go with them.
#pragma once

#include "normalizer/listing.h"

// "too big: 412 bytes, limit 325". Wording that is not known is passed on as it is. NULL if the
// log gives no reason.
const char *inlining_refusal(Arena *arena, const Vm *vm, const Decision *call);
// Whether the callee was refused for the size of code that it already had.
bool inlining_depends_on_order(const Decision *call);
// What usually helps, or NULL.
const char *inlining_fix(const Decision *call);
