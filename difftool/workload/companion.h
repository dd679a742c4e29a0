// Java classes of jitgate's own that run beside a workload: JMH's harness, and timing's drivers.
// Their source is built into jitgate. javac takes as long as a benchmark's run, so they are
// compiled the first time that a JDK release needs them, and then kept in the user's cache.
#pragma once

#include "difftool/workload/workload.h"

enum { MAX_COMPANION_SOURCES = 3 };

typedef struct {
    const char *purpose; // of compiling it, for a message
    struct {
        const char *name, *text; // each is in the package `jitgate`
    } sources[MAX_COMPANION_SOURCES];
} Companion;

// Makes `folder` a class path entry with the classes, which run on `jdk` and on anything newer.
// They are compiled against the program's class path. If javac was run, `output` is what it said.
bool companion_install(Arena *arena, const Companion *companion, const Program *program,
                       const Jdk *jdk, const char *folder, const char **output, Error *error);
