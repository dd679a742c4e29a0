// jitgate.yml. docs/configuration.md lists its keys.
//
// The file becomes a list of cases, each a copy of the top level's defaults with its own keys read
// over it. Tables say which field a key fills: config.c has the common ones, and each kind of
// workload its own. Any unknown key is an error, since a misspelt one would loosen the gate unseen.
#pragma once

#include "difftool/workload/workload.h"

#define CONFIG_NAME "jitgate.yml"

// A thousand cases take some 100 KiB.
enum { MAX_CONFIG_MIB = 4 };

typedef struct {
    const char *path;
    const char *root;            // the folder that holds it
    Strings build;               // a command, or empty
    const char *baseline_header; // a comment for each baseline, such as a licence; or NULL
    Cases cases;
} Config;

// With no `path`, looks in the current folder and then upwards, as far as the repository's root.
bool config_load(Arena *arena, const char *path, Config *config, Error *error);
bool config_parse(Arena *arena, const char *path, const Text *contents, Config *config,
                  Error *error);
// NULL if there is no such case.
const Case *config_find(const Config *config, const char *name);
// The case that a baseline's name belongs to: "hashing" for "hashing/com.acme.Hash.murmur". Or
// NULL.
const Case *config_owner(const Config *config, const char *name);
// NULL, with a suggestion in the error, if there is no such case.
const Case *config_case(Arena *arena, const Config *config, const char *name, Error *error);

// A key that fills one field of a case, or NULL.
const CaseKey *config_key(const char *name);
// Of the keys that decide which code runs and is chosen, those in which two cases differ.
Strings config_changed_keys(Arena *arena, const Case *a, const Case *b);
