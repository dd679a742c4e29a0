// The XML of a compile log, a tag at a time. Real logs are cut short, mislabel their encoding and
// hold raw text, so this takes what is there and never rejects.
#pragma once

#include <stdbool.h>

// The most that HotSpot writes on one tag is about 25, on <nmethod>.
enum { MAX_ATTRIBUTES = 40 };

typedef struct {
    const char *name; // "/task" for a closing tag
    int count;
    const char *keys[MAX_ATTRIBUTES];
    const char *values[MAX_ATTRIBUTES];
} Tag;

// Parses the tag at `at` in place. Returns where it ends, or NULL if it is not a whole tag.
char *tag_parse(char *at, Tag *tag);
// Returns the attribute's value, or NULL.
const char *tag_value(const Tag *tag, const char *key);
int tag_number(const Tag *tag, const char *key, int fallback);
// Replaces XML entities in place.
void tag_unescape(char *text);
