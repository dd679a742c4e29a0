// The parts of the JMH workload, for workload/jmh.c alone.
#pragma once

#include "difftool/workload/launch.h"

// Adds the arguments that start Harness.java and give it `request`. The caller adds what it is to
// do.
bool jmh_harness_command(const Launch *launch, const Strings *request, Command *command,
                         Error *error);
// Like process_run(), with a plain message if the workload's class path lacks JMH.
bool jmh_run_tool(Arena *arena, const Workload *workload, const Command *command, Error *error);
// Appends a case for each benchmark and combination of parameters.
bool jmh_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error);
// Runs the benchmark until its code is steady, and fills in what a launch finds out.
bool jmh_run_until_steady(Launch *launch, Command *command, Error *error);
// Fills `roots` and `excluded` while the benchmark runs. `output` is what JMH has printed.
void jmh_find_roots(Launch *launch, const char *output);
