// What the JIT did with one method, as sentences that a Java programmer can read.
//
// Each topic goes through the method's facts and the compile log's decisions, and adds remarks that
// are tied to lines of the programmer's own code. A format lists them by topic, or sets their short
// forms beside the source. Nothing here judges.
#pragma once

#include "difftool/explain/estimates.h"
#include "difftool/model/sources.h"

// X(enumerator, heading, key in JSON)
#define TOPICS(X)                                                                                  \
    X(TOPIC_TIME, "Time", "time")                                                                  \
    X(TOPIC_LOOPS, "Loops", "loop")                                                                \
    X(TOPIC_CALLS, "Calls", "call")                                                                \
    X(TOPIC_MEMORY, "Allocations and locks", "memory")                                             \
    X(TOPIC_LIMITS, "Limits", "limit")                                                             \
    X(TOPIC_HISTORY, "History", "history")

typedef enum { TOPICS(AS_ENUMERATOR) TOPIC_COUNT } Topic;

typedef struct {
    Topic topic;
    const Site *site;   // in the programmer's own code, or NULL
    int depth;          // of nesting, in the inline tree or among loops
    const char *text;   // NULL if it is only for the margin
    const char *margin; // a few words for beside the source line, or NULL
} Remark;

typedef VEC(Remark) Remarks;

// With `all_calls`, the inline tree includes the calls inside the JDK that were inlined.
// `estimates` may be NULL.
Remarks remarks_on(Arena *arena, const Sources *sources, const Method *method,
                   const LoopEstimate *estimates, bool all_calls);
const char *topic_heading(Topic topic);
const char *topic_key(Topic topic);
