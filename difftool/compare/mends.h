// What usually helps against each rule, for findings whose evidence suggests nothing better.
#pragma once

#include "difftool/model/report.h"

void mends_fill_in(CaseReport *report);
