// Patterns that choose methods: "com.acme.Codec::decode", "Codec::*", "com.acme.*", "K::f([I)V".
// The package may be left out, '*' stands for anything, and a class alone means all of its methods.
#pragma once

#include "normalizer/base/text.h"

bool pattern_matches(const char *pattern, const char *name, const char *signature);
bool patterns_match(const Strings *patterns, const char *name, const char *signature);
// Whether the pattern asks for one method by name, and not for whichever happen to be hot.
bool pattern_names_a_method(const char *pattern);
