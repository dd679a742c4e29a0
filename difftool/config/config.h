// jitgate.yml. docs/configuration.md lists its keys.
//
// The file becomes a list of cases, each a copy of the top level's defaults with its own keys read
// over it. Tables say which field a key fills: config.c has the common ones, and each kind of
// workload its own. Any unknown key is an error, since a misspelt one would loosen the gate unseen.
#pragma once

#include "difftool/workload/workload.h"

#define CONFIG_NAME "jitgate.yml"

typedef struct {
    const char *path;
    const char *root; // the folder that holds it
    Strings build;    // a command, or empty
    Cases cases;
} Config;

// With no `path`, looks in the current folder and then upwards, as far as the repository's root.
bool config_load(Arena *arena, const char *path, Config *config, Error *error);
bool config_parse(Arena *arena, const char *path, const Text *contents, Config *config,
                  Error *error);
// NULL if there is no such case.
const Case *config_find(const Config *config, const char *name);
// NULL, with a suggestion in the error, if there is no such case.
const Case *config_case(Arena *arena, const Config *config, const char *name, Error *error);
