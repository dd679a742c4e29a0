// Decides when a running benchmark's code is steady.
#pragma once

#include "difftool/capture/launch.h"

// Between iterations JMH runs streams and collections of its own. If that falls into the time in
// which C2's profile is gathered, the JDK's code is inlined differently. So two iterations of about
// one call each come first, for the set-up and to time a call, and then one that is long enough.
#define WATCHED_ITERATIONS "-wi 2 -w 1ns -i 100000 -r 300s"

typedef struct Watch Watch;

Watch *watch_open(Launch *launch);
// A command's `is_done`. It also fills in what the launch learns from a run.
bool watch_is_steady(void *context, const char *output);
void watch_close(Watch *watch);
