// The JVM flags that might undo what changed between two JDKs.
#pragma once

#include "difftool/capture/capture.h"

// Each is a flag for the bad JDK: a compiler flag set back to the good JDK's default, a new switch
// flipped, or an intrinsic that only the bad JDK uses here, disabled.
bool suspect_flags(Arena *arena, const Jdk *good, const Jdk *bad, const Snapshot *good_run,
                   const Snapshot *bad_run, Strings *flags, Error *error);
