// Runs independent tasks on several threads.
#pragma once

// Calls `task` once for each index below `count`, on up to `jobs` threads, and returns when all are
// done.
void parallel_for(int count, int jobs, void (*task)(void *context, int index), void *context);
