// Where the time goes, without perf. An agent in the JVM (agent/) samples each running thread's
// program counter. Afterwards the compile log says which code lay at each address (samples.c), the
// samples are added up by place, and those in C2's code are put on its instructions
// (attribution.c). From there on they are read like the percentages of a perfasm dump.
#pragma once

#include "difftool/capture/capture.h"

// Like capture_run(), with `heat` filled in and on the bodies' notes. It also keeps the C2 code of
// each hot method that was printed. If the workload has no patterns that is every one, and those of
// the application are chosen.
Snapshot *heat_capture(Arena *arena, const Program *program, const Jdk *jdk,
                       const Snapshot *earlier, Error *error);
// The same for one whole run, start-up included, of a workload that is not a benchmark.
Snapshot *heat_capture_once(Arena *arena, const Program *program, const Jdk *jdk,
                            const Snapshot *earlier, Error *error);
// For a look at the time and not a gate. Without `has_patterns`, chooses the hot methods, the JDK's
// too, and no others. With them, adds the hot methods that have inlined a chosen one.
void heat_choose_hottest(Snapshot *snapshot, bool has_patterns);
