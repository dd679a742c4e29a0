// Keeps the changes to a baseline's file down to the methods whose code has changed. Moved lines,
// another allocation of registers and a JDK update that changes nothing all leave it be.
#pragma once

#include "difftool/model/case.h"
#include "difftool/model/snapshot.h"

// Returns whether `existing` can stay as it is. If not, `first` is to replace it, and takes over
// its bodies of the methods that are the same. `second` is of another run: code that differs from
// run to run may match in either.
bool baseline_refresh(Arena *arena, const Snapshot *existing, Snapshot *first,
                      const Snapshot *second, const Policy *policy);
