// A whole application's log has more code than is worth holding, and says why each body is as it is
// only at its end. So such a log is read twice. The first pass makes an outline of each body: its
// header, and where in the file its code and its tags are. Then any thread can fill in the bodies
// that are asked for, one at a time, by sending just those passages through the same readers.
#pragma once

#include "normalizer/listing.h"
#include "normalizer/read/lines.h"

typedef struct Outline {
    const char *path;
    Passage code;      // from the first line of its header; empty if the log has no code
    uint64_t address;  // of its first row, by which it is known again
    VEC(Passage) tags; // its deoptimizations and its <task>, in the order of the file
    bool is_tiered;    // as the tags before its <task> say
    bool was_deoptimized;
    Body *predecessor; // the latest earlier compilation of its method that was, or NULL
} Outline;

// Outside a log, any body's code may show that the dump is not whole, or which JDK made it.
static inline bool listing_takes_outlines(const Listing *listing) {
    return listing->is_outlined && listing->is_in_log && listing->vm->release;
}

// Returns a body with its code and decisions: `body` itself, unless that is an outline. Fails only
// if the file has changed. Any number of threads may call this at once.
Body *outline_fill(Arena *arena, Body *body, Error *error);
// A body inherits the deoptimizations of an earlier compilation, which are why it was compiled
// again.
void body_inherit_deoptimizations(Arena *arena, Body *body, const Body *earlier);
