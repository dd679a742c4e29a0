// What Linux and macOS do differently.
#pragma once

#include "normalizer/base/text.h"

#include <sys/types.h>

#ifdef __APPLE__
#define LIBRARY_SUFFIX ".dylib"
#define LIBRARY_PATH_VARIABLE "DYLD_LIBRARY_PATH"
#else
#define LIBRARY_SUFFIX ".so"
#define LIBRARY_PATH_VARIABLE "LD_LIBRARY_PATH"
#endif
