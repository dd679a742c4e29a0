// read/ turns what a HotSpot JVM printed into a Listing: a compile log with code in it, or the code
// alone, as it came or as someone saved it. It works a line at a time.
//
//   lines                  unpacks and converts a window of the file
//   margin, harness        take away what a CI system, a profiler or JMH put before and into a line
//   sorter                 joins broken lines, and sends tags one way and code the other
//   tag, compile_log, vm   read the JIT's events, and the JVM's version and flags
//   parse_tree             reads what it decided in one compilation
//   assembly, headers      find where a body starts and ends
//   rows, comments, draft  collect its bytes or text, and the JVM's notes on them
//   outline                leaves a log's bodies in the file, and reads each when it is wanted
//
// A dump may be cut or garbled anywhere, so nothing here fails on its content. What is missing is
// noted in the Body or the Listing, and later stages say that they could not tell.
#pragma once

#include "normalizer/read/assembly.h"
#include "normalizer/read/lines.h"

// Returns the bodies that pass `filter` (all, if it is NULL). Text that is not a dump has none.
Listing dump_read(Arena *arena, Lines *lines, BodyFilter *filter, void *context);
// The same, but the bodies of a compile log in a plain file are only outlines. The listing then
// lacks its requests and most of its histories. If it `defies_outlines`, it is of no use.
Listing dump_outline(Arena *arena, Lines *lines, BodyFilter *filter, void *context);
