// A function that can fail returns false or NULL, and leaves one message for the user in an Error:
// the file, the cause and the fix.
#pragma once

#include "normalizer/base/arena.h"

#include <stdbool.h>

// Room for a message and the tail of a failed workload's output.
enum { ERROR_BYTES = 8192 };

typedef struct {
    char message[ERROR_BYTES];
} Error;

// The arguments may refer to the error's present message.
PRINTF_LIKE(2) void error_set(Error *error, const char *format, ...);

// Sets the error and yields false: `return fail(error, ...)`.
#define fail(...) (error_set(__VA_ARGS__), false)
