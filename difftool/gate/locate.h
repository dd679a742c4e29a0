// A pull request knows files by their paths in the repository. A finding knows its file as the
// workload named it, or only by its class.
#pragma once

#include "difftool/model/report.h"

// Gives a `path` to each finding and caveat that has none. `folder` is where the workload's paths
// start.
void report_locate(Arena *arena, Report *report, const char *folder);
