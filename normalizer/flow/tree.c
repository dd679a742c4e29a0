#include "normalizer/flow/tree.h"

Window *tree_spans(Arena *arena, const int *parents, int count) {
    Window *spans = NEW_ARRAY(arena, Window, count);
    int *below = NEW_ARRAY(arena, int, count), next_root = 0;
    for (int node = 0; node < count; node++) {
        assert(parents[node] == NONE || parents[node] > node);
        if (parents[node] != NONE) below[parents[node]] += below[node] + 1;
    }
    // A node's end grows as its children are placed.
    for (int node = count - 1; node >= 0; node--) {
        int *next = parents[node] == NONE ? &next_root : &spans[parents[node]].end;
        spans[node] = (Window){*next, *next + 1};
        *next += below[node] + 1;
    }
    return spans;
}
