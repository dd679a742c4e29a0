// The part of a capture's footprint that is on its class path. Of all the classes there, only those
// count that the JVM loaded or may have asked for. For cache/ alone.
#pragma once

#include "difftool/cache/footprint.h"

// What the JVMs of one capture said of themselves. A capture may take several runs.
typedef struct {
    bool is_unknown;       // some run had no such log, or several
    const char *build;     // of the JVM
    const char *classpath; // as the JVM had it
    Strings classes;       // all that were loaded: "com.acme.Codec"
} Loads;

// Call it after each run, while its logs are there.
void loads_note_run(const Launch *launch, Loads *loads);
// Adds the class path and its classes, and takes what they stand for out of `accesses`. Returns
// false if it cannot be known what was loaded.
bool loads_add_to_footprint(const Step *step, const Loads *loads, double start, Accesses *accesses,
                            Footprint *footprint);
