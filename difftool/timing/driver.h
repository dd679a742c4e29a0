// The Java classes that repeat a workload's work in steps. Their source is built into jitgate, and
// is compiled by a JDK under test, once for each kind of workload and release.
#pragma once

#include "difftool/workload/workload.h"

// Writes the class files below `folder`. They run on `jdk` and on anything newer.
bool driver_install(Arena *arena, const Program *program, const Jdk *jdk, const char *folder,
                    Error *error);
