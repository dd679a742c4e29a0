// What a dump says about the JVM that wrote it.
#pragma once

#include "normalizer/listing.h"

// Takes a line that is not code, and notes any version, flag or foreign VM in the listing.
void vm_read_line(Arena *arena, Listing *listing, const char *line);
