// The whole inline tree of a method, for a view that compares two.
#pragma once

#include "difftool/model/report.h"
#include "normalizer/method.h"

typedef struct CallNode CallNode;
typedef VEC(CallNode) CallNodes;

struct CallNode {
    const char *title;   // "Math.abs()"
    const char *outcome; // "inlined (hot, 12 bytes)"
    CallFate fate;
    int line; // in the method that makes the call, or 0
    CallNodes callees;
};

CallNodes call_tree_of(Arena *arena, const Method *method);
