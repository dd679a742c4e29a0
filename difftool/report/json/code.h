// Code views in JSON.
#pragma once

#include "difftool/report/json/values.h"
#include "normalizer/isa/reading.h"

// A new reference. docs/formats.md specifies it.
json_t *json_view(const CodeView *view, Syntax syntax);
// Fails unless every index in the view is in range.
bool json_read_view(Arena *arena, const json_t *object, CodeView *view);
