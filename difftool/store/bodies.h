// Which of a method's bodies stand for it.
#pragma once

#include "difftool/store/snapshot.h"
#include "normalizer/method.h"

// The standard body, or with `osr_only` or for lack of one the first OSR body; then each OSR body
// that has a loop which those before it lack. A body that was compiled before some loop had ever
// run has a trap in that loop's place. `first` is the method's first entry.
EntryList bodies_standing_for(Arena *arena, const Snapshot *snapshot, const Entry *first,
                              bool osr_only);
// Whether a body has code for a loop of another body of the same method.
bool body_has_loop(const Body *body, const SourceLoop *loop);
