// Finds the bodies in what HotSpot prints, a line at a time: as bytes from jitgate's plugin, as
// [MachCode] hex, or as a disassembler's text.
#pragma once

#include "normalizer/read/blobs.h"
#include "normalizer/read/draft.h"
#include "normalizer/read/harness.h"
#include "normalizer/read/outline.h"

// Says whether a body is worth keeping, from its header alone. It may have no name yet.
typedef bool BodyFilter(const Body *header, void *context);

typedef enum {
    BETWEEN_BODIES,
    IN_HEADER,
    IN_CODE,
    IN_STUBS, // those after the code are the same in every body
    IN_SKIPPED_BODY,
    IN_OUTLINED_BODY,
    IN_OPTO_LISTING, // a debug build's own idea of the code
} AssemblyState;

typedef struct {
    Arena *arena;
    Listing *listing;
    const Harness *harness;
    const Lines *lines;
    BodyFilter *filter; // NULL keeps every body
    void *context;

    Passage place; // of the line that is being read
    AssemblyState state;
    Body header;
    Arena header_arena; // its strings, which are copied only if the body is kept
    Passage header_place;
    uint64_t blob; // the address of the header's nmethod, or 0
    bool has_method_line, has_frame_line;
    bool in_region, awaits_title;
    bool has_seen_addresses;
    int fragment_line;  // where a piece of a row or comment has been met since the last row, or 0
    bool follows_prose; // someone's words, or a Markdown fence, have been met since the last row
    bool has_extent_line, has_seen_compilations;
    int paste;
    uint64_t last_address;
    int unnamed_count, region_count;
    Draft draft;
    Body *outlined;         // in the first pass, the one whose code is being passed over
    Body *to_fill;          // in the second, the one that the first code is for
    uint64_t first_address; // of that code

    Map pool;
    Blobs blobs;
    Map regions; // the bodies that regions have shown, by fork and compilation
    Bytes row;   // reused for each line's bytes
} AssemblyReader;

// Takes one line without its margin and entities. Returns false if it means nothing here.
bool assembly_read_line(AssemblyReader *reader, const char *line, float heat);
// A quick way to take a row of an outlined body. Returns false if it must be read after all.
bool assembly_pass_row(AssemblyReader *reader, const char *line);
void assembly_end_body(AssemblyReader *reader);
void assembly_finish(AssemblyReader *reader);
