// What a verdict does not cover, though its reader would think so: a case that the base had, a rule
// that the change switches off, classes that were not built again. A caveat fails nothing, since a
// team may well mean to drop a case. Every format shows it next to the verdict.
#pragma once

#include "normalizer/listing.h"

// X(enumerator, name, title, summary)
#define CAVEAT_KINDS(X)                                                                            \
    X(CAVEAT_DROPPED, "no-longer-checked", "No longer checked",                                    \
      "A case, benchmark or method that was gated is no longer checked.")                          \
    X(CAVEAT_WEAKENED, "weakened-gate", "Weakened gate",                                           \
      "The change makes the gate's own settings more lenient.")                                    \
    X(CAVEAT_CHANGED, "changed-gate", "Changed gate", "The change alters what the gate runs.")     \
    X(CAVEAT_STALE, "stale-classes", "Stale classes",                                              \
      "The classes that were checked may not be built from the changed sources.")                  \
    X(CAVEAT_REWRITTEN, "rewritten-code", "Rewritten code",                                        \
      "A coverage tool rewrote the classes, so the code that was checked is not what ships.")

typedef enum { CAVEAT_KINDS(AS_ENUMERATOR) CAVEAT_KIND_COUNT } CaveatKind;

typedef struct {
    CaveatKind kind;
    const char *case_name; // or NULL
    const char *message;   // a clause, which is the same for each case that it applies to
    const char *file;      // from the config's folder
    int line;              // or 0
    const char *path;      // the file as seen from the repository's root, or NULL
} Caveat;

typedef VEC(Caveat) Caveats;

const char *caveat_name(CaveatKind kind);
const char *caveat_title(CaveatKind kind);
const char *caveat_summary(CaveatKind kind);
// A copy that owns all of its text.
Caveat caveat_copy(Arena *arena, const Caveat *caveat);
// Appends those of `more` that are not there yet. Each JDK and each shard finds the same ones.
void caveats_merge(Arena *arena, Caveats *caveats, const Caveats *more);
