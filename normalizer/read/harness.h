// JMH's own messages. Its threads and the compiler's write to one stream, so a message can land
// anywhere in a line of the dump, and its line break somewhere else again.
#pragma once

#include "normalizer/base/text.h"

#include <regex.h>

typedef struct {
    Arena *arena;
    const char *vm_version; // JMH's line about it, or NULL
    const char *benchmark;  // "com.acme.Bench.run/size=16", or NULL
    int forks;
    bool is_unforked;

    bool is_compiled;
    regex_t messages;
} Harness;

// Takes the messages out of a line, and notes what they say. Returns whether the line ended in one,
// so that its line break may be JMH's too.
bool harness_remove(Harness *harness, char *line);
void harness_finish(Harness *harness);
