// Bodies as snapshots and baselines keep them.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/listing.h"

// A copy of the body that is the same in every run: it lies at a fixed address, and the VM's
// values are cleared, with notes that keep their names. It analyses exactly as the original does.
Body *body_make_portable(Arena *arena, const Body *body, Error *error);
#define PORTABLE_ADDRESS UINT64_C(0x00007f0010000000)
