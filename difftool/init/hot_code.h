// The lines that have most of a case's work. A check fails only on what adds to that work, so a
// line that merely runs is not guarded by the case, and a hot one is.
#pragma once

#include "difftool/model/snapshot.h"

typedef struct {
    const char *method;
    int line;
    bool is_product; // it is the project's main code: no benchmark, test or library
} HotPlace;

typedef VEC(HotPlace) HotPlaces;

// The hottest first. `benchmark` is JMH's name for it, or NULL.
HotPlaces hot_code_of(Arena *arena, const Snapshot *snapshot, const char *benchmark);
