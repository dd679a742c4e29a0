// Help for people who read instructions. It works on canonical text, which is all that a saved
// report has.
#pragma once

#include "normalizer/listing.h"

// The canonical form is Intel's. Only x86-64 has another.
typedef enum { SYNTAX_INTEL, SYNTAX_ATT } Syntax;
