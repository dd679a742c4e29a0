// Tells at once whether one node of a tree lies below another.
#pragma once

#include "normalizer/flow/graph.h"

// For each node, the places in a preorder that it and those below it take. Every node must come
// before its parent, and a root's parent is NONE.
Window *tree_spans(Arena *arena, const int *parents, int count);
