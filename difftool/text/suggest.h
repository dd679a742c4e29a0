// The fix for a mistyped name.
#pragma once

#include "normalizer/base/text.h"

// "Did you mean 'x'?" if one of the names is close, or else a list of them.
const char *suggest(Arena *arena, const char *typed, const Strings *names);
// The same for a method pattern, in the form that it was typed in: with or without its package, a
// class, or a wildcard. `methods` are full names, and may repeat.
const char *suggest_method(Arena *arena, const char *pattern, const Strings *methods);
