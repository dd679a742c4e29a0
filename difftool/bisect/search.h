// What the three searches share. For bisect/ alone.
#pragma once

#include "difftool/bisect/bisect.h"
#include "difftool/timing/timing.h"

// Captures that a search has made, kept in the user's cache so that an interrupted search resumes.
typedef struct {
    const char *folder; // NULL if there is nowhere to keep them
    const char *key;    // of the workload and all of its inputs that can be known
    bool fresh;         // nothing is loaded, but captures are still saved
    // A command's inputs cannot be known, so its captures are kept only until the search ends.
    bool is_provisional;
    Strings used; // the files that this search has looked for
} SearchCache;

// With `hash_inputs`, the key covers the contents of the program's files.
SearchCache search_cache_open(Arena *arena, const Program *program, bool hash_inputs, bool fresh);
// `variant` is whatever else the capture depends on, such as a commit. NULL if it is not there.
Snapshot *search_cache_load(Arena *arena, SearchCache *cache, const Jdk *jdk, const char *variant);
// A cache that cannot be written only makes a later search slower.
void search_cache_save(Arena *arena, SearchCache *cache, const Jdk *jdk, const char *variant,
                       Snapshot *snapshot);
// For a search that ran to its end.
void search_cache_finish(SearchCache *cache);

// The program's capture on a JDK, from the cache or else from a run. It is counted in `result`.
Snapshot *search_capture(Arena *arena, SearchCache *cache, const Program *program, const Jdk *jdk,
                         const Snapshot *earlier, Bisection *result, Error *error);
// Compares two snapshots under the search's policy. Fails if they cannot be compared.
bool search_compare(Arena *arena, const Search *search, const Snapshot *old, const Snapshot *new,
                    CaseReport *report, Error *error);
// The same for two sides that can be run. They are timed too, if the search measures.
bool search_judge(Arena *arena, const Search *search, const TimedSide *old, const TimedSide *new,
                  Bisection *result, CaseReport *report, Error *error);
// Whether a comparison shows a loss, or with SEVERITY_IMPROVEMENT a fix.
bool search_shows(const CaseReport *report, Severity severity);
// Whether `report` has the change that `sought` shows. Both have the same old side.
bool search_shows_too(const Search *search, const CaseReport *sought, const CaseReport *report,
                      Severity severity);
void search_skip(Arena *arena, Bisection *result, const char *what, const char *why);
// Announces the next run. `left` is an estimate of those that come after it.
void search_progress(const Search *search, const Bisection *result, int left, const char *what);
// How many halvings it takes to get from `count` to one.
int search_halvings(int count);

typedef VEC(Strings) FlagSets;

// Times each set of flags on the bad side, which is `loss` times slower than the good one, and adds
// those that win some of that back to the result.
void measure_recoveries(Arena *arena, const Search *search, const TimedSide *bad, double loss,
                        const FlagSets *sets, Bisection *result);
// A copy of the program that runs with more flags, diagnostic and experimental ones included.
Program program_with_flags(Arena *arena, const Program *program, const Strings *flags);
// Appends the flags that might undo, on the bad JDK, what changed since the good one.
bool candidate_flags(Arena *arena, const Jdk *good, const Jdk *bad, const Snapshot *good_run,
                     const Snapshot *bad_run, Strings *flags, Error *error);
