// The lines that say which compilation of which method follows. Each function fills in what its
// line knows and the body still lacks, and returns false if the line is of another kind.
#pragma once

#include "normalizer/listing.h"

// After "Compiled method (": "c2)  71  18 %  4  K::kernel @ 12 (278 bytes)"
bool header_read_compilation(Arena *arena, const char *text, Body *body);
// "java/nio/Buffer.limit()I  [0x00007f81ed8e7cc0, 0x00007f81ed8e7e30]  368 bytes"
bool header_read_extent(Arena *arena, const char *text, Body *body);
// "# {method} {0x00007f4cfb400278} 'kernel' '([I[I)I' in 'K'"
bool header_read_method(Arena *arena, const char *text, Body *body);
// The title of a perfasm region: "c2, level 4, K::kernel, version 2, compile id 567"
bool header_read_region(Arena *arena, const char *text, Body *body);
// "c2" for "C2", and so on. The name ends at a bracket, comma, hyphen or the end of the text.
const char *header_compiler(const char *text);
