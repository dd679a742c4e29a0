// Fingerprints of the canonical form.
#pragma once

#include "normalizer/flow/graph.h"

// Sets each block's fingerprint, which depends on that block alone, and returns the method's, which
// also covers how the blocks are linked and how values pass between them.
uint64_t graph_fingerprint(Graph *graph);
