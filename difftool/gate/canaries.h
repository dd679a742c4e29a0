// On a JDK newer than any that jitgate knows, finding nothing may only mean that its code was not
// understood. So before a pass is trusted there, a small program that is built in is compiled with
// and without each optimization, and every rule has to notice.
#pragma once

#include "difftool/jdk/jdk.h"
#include "difftool/model/report.h"
#include "difftool/model/snapshot.h"

// Adds a note to the report, or an error for each rule that did not notice. It does nothing on a
// known release, and runs the canaries once for each JDK.
void canaries_vouch(Arena *arena, const Jdk *jdk, CaseReport *report);
// The same for code that was captured earlier, on an installed JDK of its release. Without one,
// only code that is identical passes.
void canaries_vouch_for_input(Arena *arena, const Snapshot *input, CaseReport *report);
