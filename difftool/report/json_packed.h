// Machine code is large and repeats itself, so reports hold it compressed. A browser can undo this
// with no library.
#pragma once

#include <jansson.h>

// A string of the value's compact JSON, compressed by zlib, in base 64. It releases `value`.
json_t *json_packed(json_t *value);
// A new reference, or NULL if `string` is damaged.
json_t *json_unpacked(const json_t *string);
