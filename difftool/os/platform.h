// What Linux and macOS do differently.
#pragma once

#include "normalizer/base/text.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#define LIBRARY_SUFFIX ".dylib"
#define LIBRARY_PATH_VARIABLE "DYLD_LIBRARY_PATH"
#define PLATFORM_CAN_SAMPLE false
#else
#define LIBRARY_SUFFIX ".so"
#define LIBRARY_PATH_VARIABLE "LD_LIBRARY_PATH"
#define PLATFORM_CAN_SAMPLE true // a timer can signal one thread
#endif

// A path to the running program, or NULL. It may be a link.
const char *platform_program(Arena *arena);
// How many processors this process may use.
int platform_processors(void);
// The processor time that a process has used so far, or 0 if that cannot be learnt.
double platform_processor_seconds(int pid);
// Asks the allocator to keep what is freed, since each method's analysis needs the same again.
void platform_reuse_memory(void);
// Like pipe(), with ends that a started program does not inherit.
int platform_pipe(int ends[2]);
// Between fork and exec: asks for SIGTERM when the parent dies. macOS has no such request.
void platform_end_with_parent(void);
// The processes that have `entry` in their environment, of those that this user may inspect.
Ints platform_processes_with(Arena *arena, const char *entry);
