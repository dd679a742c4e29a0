// The options that say how machine code is shown.
#pragma once

#include "difftool/cli/arguments.h"
#include "difftool/report/page.h"

// From --width, --layout and --syntax. On a terminal the width defaults to the window's.
bool view_read(const Arguments *arguments, bool on_terminal, View *view, Error *error);
// Whether some report of this run shows whole methods, which takes time to work out.
bool view_needs_bodies(Arena *arena, const Arguments *arguments);
