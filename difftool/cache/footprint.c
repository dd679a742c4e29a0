#include "difftool/cache/footprint.h"

#include "difftool/os/files.h"
#include "difftool/workload/launch.h"

#include <inttypes.h>

extern char **environ;

bool variable_is_passing(const char *name) {
    return is_one_of(name, "_ PWD OLDPWD SHLVL TMPDIR HOSTNAME TERM_* SSH_* XDG_SESSION_* "
                           "INVOCATION_ID JOURNAL_STREAM SYSTEMD_* GITHUB_* ACTIONS_* RUNNER_* "
                           "INPUT_* CI_* GITLAB_* BUILD_* JOB_* RUN_* NODE_* JENKINS_* HUDSON_* "
                           "EXECUTOR_NUMBER GIT_* CHANGE_* BRANCH_NAME WORKSPACE* MAVEN_CMD_*");
}

void footprint_add(Arena *arena, Footprint *footprint, InputKind kind, const char *name) {
    vec_push(arena, *footprint, arena_format(arena, "%c%s", kind, name));
}

// Resolving a path asks about each folder on the way, and those differ between checkouts.
static bool leads_to_anchor(const Step *step, const char *path) {
    vec_each (anchor, step->anchors) {
        const char *rest = after_prefix(anchor->path, path);
        if (rest && (*rest == '/' || same(path, "/"))) return true;
    }
    return false;
}

static InputKind kind_of(const Access *access) {
    if (access->kind == ACCESS_PROBE) return INPUT_PRESENCE;
    if (access->kind == ACCESS_LIST_SOURCES) return INPUT_SOURCES;
    if (access->kind == ACCESS_LIST) return INPUT_LISTING;
    // A JVM opens its working folder only to come back to it.
    if (file_is_folder(access->path)) return INPUT_PRESENCE;
    return ends_with(access->path, ".jar") ? INPUT_JAR : INPUT_FILE;
}

bool footprint_add_accesses(const Step *step, const Accesses *accesses, double start,
                            Footprint *footprint) {
    Arena *arena = step->arena;
    Map jars = {0};
    vec_each (access, *accesses) {
        if (kind_of(access) == INPUT_JAR) map_put(arena, &jars, access->path, &jars);
    }
    vec_each (access, *accesses) {
        InputKind kind = kind_of(access);
        const char *portable = step_portable(step, access->path);
        // It is in the key, and a JVM reads it only if it lives for a second.
        if (same(portable, "{jdk}/release")) continue;
        // A jar's size changes with the dates in it.
        bool is_implied = map_get(&jars, access->path) || leads_to_anchor(step, portable);
        // A shell checks the folders that it has inherited, which are jitgate's in any checkout.
        is_implied |= same(access->path, environment_value("PWD")) ||
                      same(access->path, environment_value("OLDPWD"));
        if (kind == INPUT_PRESENCE && is_implied) continue;
        // A folder's own time says only that something was put into it.
        bool is_timed = !file_is_folder(access->path) || kind == INPUT_LISTING;
        if (is_timed && file_change_time(access->path) >= start) return false;
        // A pipe or a device gives something else each time.
        if (kind == INPUT_FILE && file_is_special(access->path)) return false;
        footprint_add(arena, footprint, kind, portable);
    }
    return true;
}

ClassPath *footprint_class_path(const Step *step, const Footprint *footprint) {
    ClassPath *class_path = NEW(step->arena, ClassPath);
    vec_each (input, *footprint) {
        if (**input != INPUT_ENTRY) continue;
        const ClassPathEntry *entry =
            survey_entry(&step->cache->survey, step_resolve(step, *input + 1));
        if (!entry) return NULL;
        vec_push(step->arena, *class_path, entry);
    }
    return class_path;
}

static uint64_t hash_presence(const Step *step, const char *path) {
    const char *real = path_real(step->arena, path);
    if (!real) return 0;
    uint64_t size = file_is_folder(real) ? UINT64_MAX : (uint64_t)file_size(real);
    return hash_text(step_portable(step, real), size);
}

// The checkout of another commit has no repository.
static uint64_t hash_listing(Arena *arena, const char *folder, bool only_sources) {
    uint64_t hash = 0;
    Strings names = folder_entries(arena, folder);
    vec_each (name, names) {
        bool is_source = ends_with(*name, ".java") || ends_with(*name, ".class");
        if (only_sources ? is_source : !same(*name, ".git")) hash = hash_text(*name, hash);
    }
    return hash;
}

static uint64_t hash_jar(Survey *survey, const char *path) {
    const ClassPathEntry *jar = survey_entry(survey, path);
    if (!jar || !file_exists(path)) return survey_file(survey, path);
    return jar->resources + jar->class_bytes;
}

// JMH gives its fork the hints of every entry, wherever the class is.
static uint64_t hash_class(const ClassPath *class_path, const char *file) {
    const ClassPathEntry *home = class_path_find(class_path, file);
    uint64_t hash = home ? *(const uint64_t *)map_get(&home->classes, file) : 0;
    vec_each (entry, *class_path) {
        const uint64_t *hints = map_get(&(*entry)->hints, file);
        if (hints) hash += *hints;
    }
    return hash;
}

static uint64_t hash_all_classes(const ClassPath *class_path, InputKind kind) {
    uint64_t hash = 0;
    vec_each (entry, *class_path) {
        uint64_t sum = kind == INPUT_CLASS_NAMES ? (*entry)->class_names : (*entry)->class_bytes;
        hash = hash_bytes(&sum, sizeof sum, hash);
    }
    return hash;
}

static uint64_t hash_environment(Arena *arena) {
    uint64_t sum = 0;
    for (char **entry = environ; *entry; entry++) {
        const char *name = arena_slice(arena, *entry, *entry + strcspn(*entry, "="));
        if (!variable_is_passing(name)) sum += hash_text(*entry, 0);
    }
    return sum;
}

static uint64_t hash_input(const Step *step, const ClassPath *class_path, const char *input) {
    Arena *arena = step->arena;
    Survey *survey = &step->cache->survey;
    InputKind kind = (InputKind)*input;
    const char *name = input + 1, *path = step_resolve(step, name);
    switch (kind) {
    case INPUT_FILE: return survey_file(survey, path);
    case INPUT_JAR: return hash_jar(survey, path);
    case INPUT_PRESENCE: return hash_presence(step, path);
    case INPUT_LISTING:
    case INPUT_SOURCES: return hash_listing(arena, path, kind == INPUT_SOURCES);
    case INPUT_ENVIRONMENT: return hash_environment(arena);
    case INPUT_VARIABLE: {
        Command command = workload_command(arena, step->workload);
        const char *value = command_variable(&command, name);
        return value ? hash_text(value, 0) : 0;
    }
    case INPUT_CLASS: return hash_class(class_path, name);
    case INPUT_CLASS_BYTES: return hash_all_classes(class_path, kind);
    case INPUT_CLASS_NAMES:
    case INPUT_ENTRY: {
        if (!*name) return hash_all_classes(class_path, kind);
        const ClassPathEntry *entry = survey_entry(survey, path);
        if (!entry) return 0;
        return kind == INPUT_ENTRY ? entry->resources : entry->class_names;
    }
    }
    return 0; // from a foreign parcel, whose digest will not match
}

// NULL if it cannot be worked out.
static const char *digest_of(const Step *step, const Footprint *footprint, uint64_t *digest) {
    const ClassPath *class_path = footprint_class_path(step, footprint);
    if (!class_path) return NULL;
    *digest = step->key;
    vec_each (input, *footprint) {
        uint64_t hash = **input ? hash_input(step, class_path, *input) : 0;
        *digest = hash_bytes(&hash, sizeof hash, hash_text(*input, *digest));
    }
    return arena_format(step->arena, "%016" PRIx64, *digest);
}

Parcel *footprint_parcel(const Step *step, const Footprint *footprint) {
    Arena *arena = step->arena;
    // Threads open files in any order, and two runs of one program must have one digest.
    Footprint sorted = {0}, others = {0};
    vec_each (input, *footprint)
        vec_push(arena, *(**input == INPUT_ENTRY ? &sorted : &others), *input);
    strings_sort(&others);
    vec_each (input, others) {
        if (input == others.items || !same(*input, input[-1])) vec_push(arena, sorted, *input);
    }

    Parcel *parcel = NEW(arena, Parcel);
    parcel->key = step->key;
    const char *digest = digest_of(step, &sorted, &parcel->variant);
    if (!digest) return NULL;
    parcel_add_words(arena, parcel, "inputs", &sorted);
    parcel_add_string(arena, parcel, "digest", digest);
    return parcel;
}

bool footprint_holds(const Step *step, const Parcel *parcel) {
    const char *kept = parcel_string(parcel, "digest");
    if (!kept || parcel->key != step->key) return false;
    Footprint footprint = parcel_words(step->arena, parcel, "inputs");
    return same(kept, digest_of(step, &footprint, &(uint64_t){0}));
}

void footprint_keep(Cache *cache, const Parcel *parcel) {
    if (!shelf_put(&cache->shelf, parcel, &(Error){0}))
        cache_add_note(cache,
                       "%s cannot be written, so the next run will not reuse this one; check that "
                       "--cache names a folder with room, which this user may write to",
                       cache->shelf.folder);
}

Parcel *footprint_find(const Step *step, bool (*suits)(const Parcel *parcel, const void *context),
                       const void *context) {
    Arena *arena = step->arena;
    Strings files = shelf_variants(arena, &step->cache->shelf, step->key);
    vec_each (file, files) {
        Parcel *parcel = NEW(arena, Parcel);
        if (!shelf_take(arena, *file, parcel)) continue;
        if ((suits && !suits(parcel, context)) || !footprint_holds(step, parcel)) continue;
        shelf_mark_used(*file);
        return parcel;
    }
    return NULL;
}
