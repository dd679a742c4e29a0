// The baselines/ folder, in the work tree or in a commit: a baseline for each profile and case.
#pragma once

#include "difftool/git/git.h"
#include "difftool/model/snapshot.h"
#include "difftool/store/baseline_names.h"

typedef struct {
    const char *root;   // the folder that holds jitgate.yml
    Revision *revision; // NULL for the work tree
} Baselines;

typedef enum {
    BASELINE_FOUND,
    BASELINE_ABSENT,
    BASELINE_MISMATCHED,
    BASELINE_UNREADABLE
} BaselineSearch;

// Finds the baseline to judge a run by: its own profile's, or else the nearest older JDK's.
// ABSENT means that the case has none at all, and MISMATCHED that it has some for other profiles.
// `error` is set unless one is FOUND.
BaselineSearch baseline_find(Arena *arena, const Baselines *baselines, const Profile *profile,
                             const char *case_name, Snapshot **baseline, Error *error);
// Whether the case has one for any profile.
bool baseline_exists(Arena *arena, const Baselines *baselines, const char *case_name);
// The names of the cases that have one, sorted.
Strings baselines_cases(Arena *arena, const Baselines *baselines);
// Any readable baseline of the case from the nearest JDK that is not newer, or NULL.
Snapshot *baseline_nearest(Arena *arena, const Baselines *baselines, int release,
                           const char *case_name);
// Roughly how long a capture took when that baseline was recorded; 0 if that is not known. Its code
// is not parsed, so this can be asked of every case.
double baseline_seconds(const Baselines *baselines, int release, const char *case_name);
// The baseline for just this profile. NULL if there is none that can be read.
Snapshot *baseline_load(Arena *arena, const Baselines *baselines, const Profile *profile,
                        const char *case_name);
// The runs that can be believed in the work tree's file of a benchmark's parameters, if it exists.
// Fails only if it cannot be opened.
bool baselines_load_shared(Arena *arena, const char *root, const char *path, Snapshots *runs,
                           Error *error);

// A copy with only what a later comparison needs.
Snapshot *baseline_from(Arena *arena, const Snapshot *snapshot);
// The text of a baseline's file: a summary, and then the evidence, packed.
bool baselines_text(Text *text, const Snapshots *runs, Error *error);
bool baseline_save(const char *root, Snapshot *baseline, Error *error);
// Removes the temporary files of a `record` that was killed.
void baselines_sweep(const char *root);
// Removes the work tree's baselines of these cases, for every profile, and lists where they were.
bool baselines_remove(Arena *arena, const char *root, const Strings *case_names, Strings *removed,
                      Error *error);
// Returns whether the text of a baseline's file lacked the comment.
bool baseline_text_add_header(Text *text, const char *header);
// Puts `header` as a comment into each of the work tree's baselines that lacks it.
bool baselines_add_header(Arena *arena, const char *root, const char *header, Error *error);
