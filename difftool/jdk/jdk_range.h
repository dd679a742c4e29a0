// Sets of JDKs, given as a range or a folder, and installing those that are missing.
#pragma once

#include "difftool/jdk/jdk.h"

// Each spec is what jdk_resolve() takes, a folder of JDKs, or a range such as "17..25". The result
// is sorted. With `install`, it also has the releases that conda-forge offers and the machine
// lacks. Those have no `java`, and their version for a `home`, until jdk_install() is called.
bool jdks_gather(Arena *arena, const Strings *specs, bool install, Jdks *jdks, Error *error);
// Does nothing for a JDK that is there.
bool jdk_install(Arena *arena, Jdk *jdk, Error *error);
