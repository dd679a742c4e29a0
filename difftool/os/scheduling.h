// Which processor another process's threads run on, and what they are doing. Only Linux tells, so
// elsewhere no processor can be claimed and no thread is seen.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    int number; // -1 if threads cannot be pinned here
    int lock;
} Processor;

// One of the processors that this process may use: if possible, one that no other thread or jitgate
// has claimed.
Processor processor_claim(void);
void processor_release(Processor processor);
// Moves every thread of a process to the processor. Threads that they start stay there too.
bool process_pin(int pid, Processor processor);

// The processor time of the live threads whose names start with `prefix`.
double threads_processor_seconds(int pid, const char *prefix);
// Whether no thread is running or ready to run, other than one named `ignored`.
bool process_is_asleep(int pid, const char *ignored);
