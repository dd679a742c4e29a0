// Bytes as text, for what reports and baselines hold compressed.
#pragma once

#include "normalizer/base/text.h"

const char *base64_encode(Arena *arena, const uint8_t *bytes, size_t size);
// It stops at the padding, or at damage, which zlib's checksum then reveals.
Bytes base64_decode(Arena *arena, const char *text);
