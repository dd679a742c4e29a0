// Several configs in one folder, such as jitgate.yml and nightly.yml, share its baselines/. So a
// baseline that is none of one config's cases may well be another's.
#pragma once

#include "difftool/config/config.h"

typedef struct {
    VEC(Config) configs;
    const char *unreadable; // what is wrong with one that has a mistake, or NULL
} Neighbours;

// The other configs in the folder of `config`, whatever they are called.
Neighbours config_neighbours(Arena *arena, const Config *config);
// Whether a baseline of this name may be one of theirs.
bool neighbours_own(const Neighbours *neighbours, const char *name);
