// Where below baselines/ a case is kept. No name can lead outside its profile's folder.
//
//   add                    add.jit
//   jmh/Bench.sum/size=10  jmh/Bench.sum~params.jit, with the benchmark's other parameters
//
// Formats 1 and 2 give every case a file of its own. Where there is one, it is the baseline.
#pragma once

#include "difftool/model/profile.h"

#define BASELINES_FOLDER "baselines"
#define BASELINE_EXTENSION ".jit"
#define SHARED_ENDING "~params" BASELINE_EXTENSION // a '~' in a case's name is escaped

// These two are relative to a profile's folder. The second is NULL for a case without parameters.
const char *baseline_own_file(Arena *arena, const char *case_name);
const char *baseline_shared_file(Arena *arena, const char *case_name);
// "baselines/jdk21-x86_64-avx2-g1/add.jit"
const char *baseline_path(Arena *arena, const Profile *profile, const char *file);
// The same, of the file that `record` writes for a case.
const char *baseline_path_for(Arena *arena, const Profile *profile, const char *case_name);
// The inverse of baseline_own_file(), unless a part was cut, which leaves a '~' in the file's name.
const char *baseline_case_of(Arena *arena, const char *file);
// How a message names a case's baseline in a file: by the file, or as "size=10 in FILE".
const char *baseline_title(Arena *arena, const char *file, const char *case_name);
