// One step of one workload, and the state that all steps share. For cache/ alone.
#pragma once

#include "difftool/cache/cache.h"
#include "difftool/cache/shelf.h"
#include "difftool/cache/survey.h"

struct Cache {
    Survey survey;
    Shelf shelf;
    Strings checkouts;
    const char *machine; // jitgate's build and the processor, for every key

    pthread_mutex_t lock; // over what follows
    Arena *arena;
    Strings notes;
};

// A folder that is elsewhere in each run or checkout, so that paths are kept relative to it.
typedef struct {
    const char *name; // "{top}"
    const char *path;
} Anchor;

typedef struct {
    Arena *arena;
    Cache *cache;
    const Workload *workload;
    const Jdk *jdk;
    VEC(Anchor) anchors; // the first that fits a path counts
    uint64_t key;
} Step;

// `name` tells the steps of one workload apart, and `classes` is where jitgate compiled it to, or
// NULL. Returns false if its result is not to be reused.
bool step_begin(Arena *arena, Cache *cache, const char *name, const Workload *workload,
                const Jdk *jdk, const char *classes, Step *step);
// "{top}/target/classes" for a path in the checkout, and the reverse.
const char *step_portable(const Step *step, const char *path);
const char *step_resolve(const Step *step, const char *portable);
PRINTF_LIKE(2) void cache_add_note(Cache *cache, const char *format, ...);
