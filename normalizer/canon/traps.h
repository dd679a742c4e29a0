// Uncommon traps: where compiled code gives up and returns to the interpreter.
#pragma once

#include "normalizer/base/text.h"

// The reason in the request that a trap passes to the runtime, such as "range_check". `release`
// is the JDK's, or 0 if it is not known.
const char *trap_reason(Arena *arena, int32_t request, int release);
// Whether the text starts with a reason that has the same number in every release.
bool trap_reason_is_stable(const char *text);
