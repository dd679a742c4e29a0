// What the JIT did with one method, as sentences that a Java programmer can read.
#pragma once

#include "difftool/model/sources.h"
#include "normalizer/method.h"

// X(enumerator, heading, key in JSON)
#define TOPICS(X)                                                                                  \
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
Remarks remarks_on(Arena *arena, const Sources *sources, const Method *method, bool all_calls);
const char *topic_heading(Topic topic);
const char *topic_key(Topic topic);

// For explain/ alone.
typedef struct {
    Arena *arena;
    const Sources *sources;
    const Method *method;
    Remarks remarks;
} Narrator;

void narrate(Narrator *narrator, Topic topic, const Site *site, int depth, const char *text,
             const char *margin);
void narrate_loops(Narrator *narrator);
void narrate_calls(Narrator *narrator, bool all_calls);
// "a", "a and b", "a, b and c"
const char *list_in_words(Arena *arena, const Strings *items);
