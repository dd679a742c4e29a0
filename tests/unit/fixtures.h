// What real JDKs made of tests/fixtures/Kernels.java, and ways to compare analysed methods.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/method.h"
#include "tests/unit/test.h"

// The logs that were printed through the plugin.
enum { JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, FIXTURE_COUNT };

// The contents of a file in tests/fixtures, unzipped if need be.
Text fixture_file(const char *name);
Listing fixture_listing_in(const char *name);
Listing fixture_listing(int fixture);
// The last C2 body of Kernels::`method`.
Body *fixture_body_in(const Listing *listing, const char *method);
const Method *fixture_method(int fixture, const char *method);
Snapshot *fixture_snapshot(int fixture);

const Method *analysed(const Body *body);
// A copy whose code and constants may be changed.
Body *editable_copy(const Body *body);
Body *portable_copy(const Body *body);
const char *canonical_text(const Method *method);
void assert_one_cost(const Costs *costs, const char *subject, int line);
void assert_same_fingerprints(const Method *actual, const Method *expected);
void assert_same_facts(const Method *actual, const Method *expected);
