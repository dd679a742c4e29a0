// Ctrl-C and its kin. While something needs cleaning up, a signal only sets a flag: the work
// unwinds, cleans up, and the program then dies of the signal. At other times it dies at once.
#pragma once

#include <stdbool.h>

void interrupt_install(void);
// Brackets a time in which there is a process or a temporary file to clean up. They nest.
void interrupt_defer(void);
void interrupt_allow(void);
// The signal that was put off, or 0.
int interrupt_pending(void);
