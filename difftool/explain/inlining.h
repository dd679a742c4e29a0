// HotSpot's reasons for not inlining, with the numbers that go with them.
#pragma once

#include "normalizer/listing.h"

// "too big: 412 bytes, limit 325". Wording that is not known is passed on as it is. NULL if the
// log gives no reason.
const char *inlining_refusal(Arena *arena, const Vm *vm, const Decision *call);

typedef enum {
    REFUSAL_OTHER,
    REFUSAL_TOO_BIG,
    REFUSAL_ALREADY_COMPILED, // into more code than is inlined
    REFUSAL_MEGAMORPHIC,
    REFUSAL_COUNT
} Refusal;

Refusal inlining_refusal_kind(const Decision *call);
