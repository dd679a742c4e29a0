// Typed values out of a YAML document, with errors that give the line.
//
// libyaml loads the whole document, within the bounds of yaml_limits.c. A reader then walks it from
// the root, asking each entry for the type that it expects: "jitgate.yml:4: timeout must be a whole
// number of 1 or more, but it is 'soon'."
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

#include <yaml.h>

typedef struct {
    Arena *arena;
    const char *path;
    yaml_document_t document;
    Error *error;
} Yaml;

// A value, and the key that it stands under.
typedef struct {
    const char *key;
    int line;
    const yaml_node_t *node;
} YamlEntry;

typedef VEC(YamlEntry) YamlEntries;

// On success, release the document with yaml_release().
bool yaml_open(Yaml *yaml, const Text *contents, YamlEntry *root);
void yaml_release(Yaml *yaml);
// Sets the error, as "PATH:LINE: message".
PRINTF_LIKE(3) void yaml_complain(Yaml *yaml, const YamlEntry *entry, const char *format, ...);
#define yaml_fail(...) (yaml_complain(__VA_ARGS__), false)

// `keys` lists the keys allowed, separated by spaces. NULL allows any.
bool yaml_mapping(Yaml *yaml, const YamlEntry *entry, const char *keys, YamlEntries *entries);
bool yaml_list(Yaml *yaml, const YamlEntry *entry, YamlEntries *items);
bool yaml_is_list(const YamlEntry *entry);
bool yaml_is_true(const YamlEntry *entry);
bool yaml_boolean(Yaml *yaml, const YamlEntry *entry, bool *value);
bool yaml_string(Yaml *yaml, const YamlEntry *entry, const char **value);
// Appends the items of a list of strings.
bool yaml_strings(Yaml *yaml, const YamlEntry *entry, Strings *values);
bool yaml_number(Yaml *yaml, const YamlEntry *entry, int least, int *value);
