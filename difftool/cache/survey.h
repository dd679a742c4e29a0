// Digests of what files and class paths hold now. Each is worked out once for all the cases of a
// run, and any thread may ask. For cache/ alone.
#pragma once

#include "normalizer/base/map.h"
#include "normalizer/base/text.h"

#include <pthread.h>

typedef struct {
    Arena *arena;
    pthread_mutex_t lock;
    Map files, entries;
} Survey;

// A jar or a folder of a class path. Sums do not depend on the order of its files.
typedef struct {
    const char *path;
    bool is_jar, is_project;
    Map classes;        // from "com/acme/Codec.class" to a uint64_t that stands for its bytes
    Map hints;          // from the same, to one for what JMH's lists say of it
    uint64_t resources; // of all that counts whichever classes are loaded
    uint64_t class_names;
    uint64_t class_bytes; // with their names, as program_digest() sums them
    double surveyed;      // when, by the calendar's clock
} ClassPathEntry;

typedef VEC(const ClassPathEntry *) ClassPath;

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t hash_text(const char *text, uint64_t seed);

// A number that stands for a file's bytes, for its being a folder, or for its being absent.
uint64_t survey_file(Survey *survey, const char *path);
// NULL if it is there and cannot be read.
const ClassPathEntry *survey_entry(Survey *survey, const char *path);
// Whether a file is one of those in which JMH lists its benchmarks and hints.
bool is_jmh_list(const char *path);
// The entry that the JVM takes a class file from, or NULL.
const ClassPathEntry *class_path_find(const ClassPath *class_path, const char *file);
// Whether a class file is among an entry's resources.
bool class_counts_as_resource(const char *file);
