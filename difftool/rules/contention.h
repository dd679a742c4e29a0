#pragma once

#include "normalizer/listing.h"

// Whether `site`, of the new body, lies in a call into java.util.concurrent that the old body made
// from the same place. `callee` is what is called at the site, or NULL.
bool contention_may_explain(const Body *old, const Body *new, const Site *site, const char *callee);
