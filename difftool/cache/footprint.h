// What a step's result depends on, besides its key. It names inputs and holds nothing of them, so
// that one digest can say whether they are all the same in another run or checkout. For cache/
// alone.
#pragma once

#include "difftool/cache/step.h"
#include "difftool/cache/trace.h"

// Each input is one of these letters, and then its portable path or its name.
typedef enum {
    INPUT_FILE = 'f',        // its bytes
    INPUT_JAR = 'j',         // its files, without what a rebuild changes
    INPUT_PRESENCE = 'p',    // whether it is there, its size, and where a link leads
    INPUT_LISTING = 'l',     // the names in a folder
    INPUT_SOURCES = 's',     // of those, the ones that javac can use
    INPUT_ENVIRONMENT = 'a', // all variables but the passing ones
    INPUT_VARIABLE = 'v',
    // The entries of a class path come in its order, and before what is looked up there.
    INPUT_ENTRY = 'e',       // its resources
    INPUT_CLASS = 'c',       // the first file of that name, or that there is none
    INPUT_CLASS_NAMES = 'n', // which classes there are: in one entry, or with no path in all
    INPUT_CLASS_BYTES = 'b', // every class
} InputKind;

typedef Strings Footprint;

// Whether shells and CI systems give a variable another value in every run.
bool variable_is_passing(const char *name);

void footprint_add(Arena *arena, Footprint *footprint, InputKind kind, const char *name);
// Returns false if an access was to a file that has changed since the step began, so that there is
// no telling what it saw.
bool footprint_add_accesses(const Step *step, const Accesses *accesses, double start,
                            Footprint *footprint);
// NULL if an entry cannot be read.
ClassPath *footprint_class_path(const Step *step, const Footprint *footprint);

// A parcel for the step's result, with the footprint and the digest that it has now.
Parcel *footprint_parcel(const Step *step, const Footprint *footprint);
// Whether a parcel is of this step, and its inputs are as they were.
bool footprint_holds(const Step *step, const Parcel *parcel);
// Puts the parcel on the shelf, or notes why it cannot be.
void footprint_keep(Cache *cache, const Parcel *parcel);
// The shelf's latest parcel that holds and that `suits`, unless that is NULL. NULL if there is
// none.
Parcel *footprint_find(const Step *step, bool (*suits)(const Parcel *parcel, const void *context),
                       const void *context);
