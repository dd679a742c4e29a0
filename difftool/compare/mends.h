// What usually helps against each rule, for findings whose evidence suggests nothing better.
#pragma once

#include "difftool/compare/findings.h"

void mends_fill_in(CaseReport *report);
