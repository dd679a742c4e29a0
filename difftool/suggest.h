// The mend for a mistyped name.
#pragma once

#include "normalizer/base/text.h"

// "Did you mean 'x'?" if one of the names is close, or else a list of them.
const char *suggest(Arena *arena, const char *typed, const Strings *names);
