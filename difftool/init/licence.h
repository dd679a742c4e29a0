// A licence check fails a build that has a file without the project's header, and would do so for
// jitgate.yml and each baseline.
#pragma once

#include "difftool/init/project.h"
#include "difftool/init/starter.h"

// Sets the starter's `header` and `baseline_header`, if the project has a use for them.
void licence_add_headers(const Project *project, Starter *starter);
