// Visits the analysed code of the chosen methods.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/method.h"

// Is called for each body that stands for a chosen method, in order and one call at a time, with an
// arena that lasts for that method. The bodies are analysed on several threads meanwhile. The
// methods of a sampled run come hottest first.
typedef void MethodVisitor(Arena *arena, const Snapshot *snapshot, const Method *method,
                           void *context);
// If `visit` shows fingerprints, those are worked out on all processors too.
bool each_chosen_method(const Snapshots *snapshots, bool shows_fingerprints, MethodVisitor *visit,
                        void *context, Error *error);
