// The files of the project that `init` looks at. For init/ alone.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    Arena *arena;
    Strings files; // relative to the current folder, without what a build leaves
} Project;

Project project_here(Arena *arena);
// "" if the file cannot be read.
const char *project_text(const Project *project, const char *file);
// The same, without comments, in which a pom often keeps what it no longer uses.
const char *project_pom(const Project *project, const char *file);
// The files below a module's src/.
Strings project_sources(const Project *project, const char *module);
// How many methods of the module's sources are marked @Benchmark.
int project_count_benchmarks(const Project *project, const char *module);
