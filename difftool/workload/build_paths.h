// How a build hands its class path and source roots to jitgate, so that jitgate.yml need not repeat
// them. An entry of a class path that ends in ".classpath" is a file that lists entries, and the
// ".sourcepath" file beside it lists source roots:
//
//     jmh: target/jitgate.classpath
//
// Being files below the workload's root, they follow it into another commit's checkout, where that
// commit's own build writes them.
#pragma once

#include "difftool/model/case.h"
#include "normalizer/base/error.h"

// Fails if the workload names a list that cannot be read. The functions below skip such a list.
bool build_paths_require(Arena *arena, const Workload *workload, Error *error);
// The entries of `classpath`, with each list replaced by its own.
Strings build_paths_entries(Arena *arena, const Workload *workload, const char *classpath);
// The source roots that exist, as seen from the workload's root: "../core/src/main/java".
Strings build_paths_source_roots(Arena *arena, const Workload *workload);
