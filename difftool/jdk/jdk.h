// JDKs: recognising one, and finding those on the machine.
//
// A JDK is known by its `release` file, so listing dozens starts no JVM; only one without that file
// is asked. jdk.c opens one by its path, jdk_search.c finds them where package managers put them,
// and jdk_range.c gathers the sets that a search runs on, installing what is missing.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

enum { OLDEST_RELEASE = 8, VERSION_PARTS = 4 };

// Feature, interim, update and patch. JDK 8's "1.8.0_472" is 8.0.472.
typedef struct {
    int parts[VERSION_PARTS];
    int count;      // how many were given
    char early[16]; // what marks a build that comes before the release: "ea", "beta"; or empty
    int build;      // the 9 of "26-ea+9", or 0 if it is not known
} Version;

typedef struct {
    const char *home;
    const char *java;
    const char *javac; // NULL in a runtime without one
    Version version;
    const char *found_by; // "JAVA_HOME", "SDKMAN"...; NULL if it was given as a path
    bool is_arm;
    bool is_default; // nobody asked for this one
} Jdk;

typedef VEC(Jdk) Jdks;

// Takes "21", "21.0.5", "26-ea+9", "1.8.0_472-b08" or "8u472". With `whole`, nothing else may
// follow.
bool version_parse(const char *text, bool whole, Version *version);
// Early builds come before their release, by their numbers. Builds of a release count as equal.
int version_compare(const Version *a, const Version *b);
// Whether `version` is one of those that `prefix` stands for.
bool version_matches(const Version *prefix, const Version *version);
// "21.0.5", "26.0.0-ea+9"
const char *version_name(Arena *arena, const Version *version);
static inline int jdk_release(const Jdk *jdk) { return jdk->version.parts[0]; }

// `path` is a folder that has bin/java, or a java executable.
bool jdk_open(Arena *arena, const char *path, Jdk *jdk, Error *error);
// Every JDK in the usual places, once each, starting with JAVA_HOME's and PATH's.
Jdks jdk_search(Arena *arena);
// `spec` is a path or a version. NULL gives JAVA_HOME's JDK, or else PATH's.
bool jdk_resolve(Arena *arena, const char *spec, Jdk *jdk, Error *error);
// Where another of `jdks` has the same version and no build number tells them apart, asks both.
void jdks_tell_apart(Arena *arena, Jdks *jdks);
// Oldest first. Builds that say the same of themselves go by the numbers in their folders' names.
void jdks_sort(Jdks *jdks);
// Where jitgate installs JDKs, or NULL if there is no home folder.
const char *jdk_cache_folder(Arena *arena);
