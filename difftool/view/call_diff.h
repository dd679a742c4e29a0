// The difference between two inline trees.
#pragma once

#include "difftool/explain/calls.h"

// Every call of both sides, each under its caller. `old` may be NULL.
CallLines call_diff(Arena *arena, const Method *old, const Method *new);
