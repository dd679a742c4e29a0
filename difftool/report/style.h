// How the reader wants machine code shown. A zeroed View is the default.
#pragma once

#include "normalizer/isa/reading.h"

typedef enum { LAYOUT_AUTO, LAYOUT_SIDE, LAYOUT_UNIFIED } Layout;

typedef struct {
    int width; // in columns; 0 if it is not known
    Layout layout;
    Syntax syntax;
} View;
