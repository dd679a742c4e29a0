// The canonical listing of a method.
#pragma once

#include "difftool/model/sources.h"
#include "difftool/report/page.h"
#include "normalizer/method.h"

// It has no addresses and no line numbers, so the same instructions give the same text.
void listing_add(Page *page, const Method *method);
// The text of each instruction, as in the listing.
const char **listing_instructions(Arena *arena, const Method *method, Syntax syntax);
// "K::kernel([I)V", with " (OSR)" if it is one.
const char *listing_title(Arena *arena, const Body *body);
// "120 instructions, 80 of them on paths that run"
const char *listing_size(Arena *arena, const Method *method);
// "com/acme/Codec.java:12"
const char *listing_place(Arena *arena, const Sources *sources, const Body *body);
