// Reads the bodies that HotSpot prints, a line at a time: from jitgate's plugin, or as [MachCode]
// hex.
#pragma once

#include "normalizer/read/comments.h"

// Says whether a body is worth keeping, from its name and compiler alone.
typedef bool BodyFilter(const char *name, const char *compiler, const void *context);

typedef struct {
    Arena *arena;
    Listing *listing;
    BodyFilter *filter; // NULL keeps every body
    const void *context;

    Map pool;
    Body *body; // being read, or NULL
    uint64_t code_end, pool_start;
    Comments comments;
    Bytes row; // reused for each line's bytes
} AssemblyReader;

// Takes one line with its entities already replaced. Lines that are not assembly are ignored.
void assembly_read_line(AssemblyReader *reader, const char *line);
void assembly_end_body(AssemblyReader *reader);
