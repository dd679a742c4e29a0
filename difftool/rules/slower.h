// The rule `slower` has the clock's word that a case got slower, and looks for where.
#pragma once

#include "difftool/rules/rules.h"

// Adds the one finding of a slower case to the inspection's report, and names that report after the
// method that gained most time. `sides`, which the inspection points to, are filled in with the
// bodies that ran it. The snapshots should have samples; without any, the finding goes to the
// method that the other findings of `report` point to.
void slower_inspect(Inspection *inspection, Side sides[SIDES],
                    const Snapshot *const snapshots[SIDES], const CaseReport *report);
