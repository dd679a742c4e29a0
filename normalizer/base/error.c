#include "normalizer/base/error.h"

#include <stdio.h>

void error_set(Error *error, const char *format, ...) {
    Error next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    *error = next;
}
