// A pull request can edit the config that judges it. This compares a case's settings with those
// that the base has for it. Whatever is more lenient is a weakened gate. What the case runs is
// neither better nor worse for being different, but a regression can hide behind that too, so it is
// a changed gate. Whatever is stricter is no news.
#pragma once

#include "difftool/model/case.h"
#include "difftool/model/caveat.h"

// The caveats have lines, but no file yet.
Caveats settings_changes(Arena *arena, const Case *before, const Case *after);
// Whether `before` can fail a finding that `after` does not report, or only warns of.
bool policy_is_loosened(const Policy *before, const Policy *after);
// `before`, without the expectations that `after` still has.
Policy policy_given_up(Arena *arena, const Policy *before, const Policy *after);
