// The jitgate.yml that `init` writes, from what a project's files show.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    Text text;
    const char *found; // "a Maven project with JMH benchmarks"
    const char *build; // the command that builds it, or NULL
} Starter;

// `methods`, if there are any, become each case's.
Starter starter_for(Arena *arena, const char *folder, const Strings *methods);
