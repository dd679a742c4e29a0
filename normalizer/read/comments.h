// The comments that HotSpot prints beside an instruction: bytecode, inlined frames, relocation.
#pragma once

#include "normalizer/listing.h"

// C2 stops at 15 levels, but forced inlining (method handles, the Vector API) goes to 100.
enum { MAX_FRAMES = 256 };

// Collects the comments of one instruction, which span lines.
typedef struct {
    Arena *arena;
    Body *body;
    Map *pool; // of interned strings
    Arena *scratch;
    Notes notes;        // the body's so far, in `scratch`
    bool has_jdk8_maps; // oop maps are spelled as only JDK 8 and earlier spell them
    bool has_broken_comment;
    bool is_in_string; // a string constant's line break has ended the last comment
    Note note;
    int frame_count;
    Site frames[MAX_FRAMES]; // innermost first
} Comments;

// Adds what was collected to the notes, and starts on the instruction at `address`.
void comments_move_to(Comments *comments, uint64_t address);
// Notes that the instruction holds the address of a stub. `text` starts at "Stub::".
void comments_name_stub(Comments *comments, const char *text);
// `text` starts at a ';'.
void comments_read(Comments *comments, const char *text);
