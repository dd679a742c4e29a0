// Reads what a HotSpot JVM printed: a compile log with code in it, or the code alone, as it
// came or as someone saved it.
#pragma once

#include "normalizer/read/assembly.h"
#include "normalizer/read/lines.h"

// Returns the bodies that pass `filter` (all, if it is NULL). Text that is not a dump has none.
Listing dump_read(Arena *arena, Lines *lines, BodyFilter *filter, void *context);
