// The code of one body while it is being read: bytes or rows of text, constants and notes. They
// collect in buffers that the next body reuses, and are copied once their size is known.
#pragma once

#include "normalizer/read/comments.h"

// A constant's place, or a label's.
typedef struct {
    uint64_t address;
    int value;
} Mark;

typedef struct {
    Arena *arena;
    Arena scratch;
    Body *body;
    int line;                      // of the dump, that is being read
    uint64_t code_end, pool_start; // as the header gave them, or 0
    bool shows_entry, shows_stubs; // both ends of the code have their labels
    bool has_addresses, last_address_is_made_up;

    Comments comments;
    Bytes code;
    TextRows rows;
    VEC(Mark) constants, labels;
} Draft;

// Starts on a body that may have code already, as when two regions show one method.
void draft_open(Draft *draft, Body *body, Map *pool);
void draft_add_constants(Draft *draft, uint64_t address, const uint8_t *bytes, int size);
void draft_add_bytes(Draft *draft, uint64_t address, const Bytes *bytes);
// Only the first damage is kept. `line` may be 0.
void draft_note_damage(Draft *draft, const char *damage, int line);
// `text` is an instruction and its comments.
void draft_add_row(Draft *draft, uint64_t address, const char *text, float heat);
// For a row whose address was stripped. `label` is its number, or -1.
void draft_add_unplaced_row(Draft *draft, int label, const char *text, float heat);
// The address of the last code so far, or 0.
uint64_t draft_last_address(const Draft *draft);
// `next` is the address that follows the code, or 0 if it is not known.
void draft_close(Draft *draft, uint64_t next);
