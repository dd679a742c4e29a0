// Benchmarks run from the class path. What a build gives its own JVMs, or what a module-info.java
// asks for, they must be given as flags.
#pragma once

#include "difftool/init/project.h"

// Such as "--add-modules=jdk.incubator.vector". `module` is the benchmarks' folder.
Strings modules_flags(const Project *project, const char *module);
