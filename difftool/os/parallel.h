// Runs independent tasks on several threads.
#pragma once

// Calls `task` once for each index below `count`, on up to `jobs` threads, and returns when all are
// done.
void parallel_for(int count, int jobs, void (*task)(void *context, int index), void *context);
// How many threads the analysis of methods may use: one for each processor, unless it was set.
int parallel_width(void);
void parallel_set_width(int threads);
// Calls `task` for each index on parallel_width() threads, and then `finish` for each, in order and
// one call at a time. Only a few tasks wait to be finished, so their results may be large.
void parallel_in_order(int count, void (*task)(void *context, int index),
                       void (*finish)(void *context, int index), void *context);
