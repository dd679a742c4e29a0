// Which of a method's bodies stand for it.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/method.h"

// The standard body, or with `osr_only` or for lack of one the first OSR body; then each OSR body
// that has a loop which those before it lack. A body that was compiled before some loop had ever
// run has a trap in that loop's place. `first` is the method's first entry.
EntryList bodies_standing_for(Arena *arena, const Snapshot *snapshot, const Entry *first,
                              bool osr_only);
// Adds the bytecode indexes at which the body does work to the sorted `work`.
void work_add_body(Arena *arena, Ints *work, const Body *body);
// Whether the bodies that `work` came from have code for a loop of another body of their method.
bool work_has_loop(const Ints *work, const SourceLoop *loop);
