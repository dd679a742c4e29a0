#include "difftool/cache/survey.h"

#include "difftool/cache/shelf.h"
#include "difftool/capture/class_path.h"
#include "difftool/os/files.h"
#include "difftool/os/platform.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { ABSENT = 1, FOLDER, UNREADABLE };

// What builds write into a manifest about themselves, and no JVM reads.
#define BUILD_STAMPS                                                                               \
    "Build-* Built-* Created-By* Bnd-LastModified* Implementation-Build* Git-* SCM-* Scm-*"

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t hash_text(const char *text, uint64_t seed) { return hash_bytes(text, strlen(text), seed); }

// Changes whenever the file does, so that what a build replaces in mid-run is looked at again. A
// folder is looked at once: the files that a run takes from one are each in its trace.
static const char *identity_of(Arena *arena, const char *path, struct stat *status) {
    if (stat(path, status) != 0) return NULL;
    if (S_ISDIR(status->st_mode)) return path;
    return arena_format(arena, "%llu %lld %lld.%ld %s", (unsigned long long)status->st_ino,
                        (long long)status->st_size, (long long)status->st_ctim.tv_sec,
                        status->st_ctim.tv_nsec, path);
}

// In pieces, since the JDK's `modules` and a benchmark's data can be of any size.
static uint64_t hash_file(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return UNREADABLE;
    char piece[1 << 16];
    uint64_t hash = 0;
    ssize_t size = 0;
    while ((size = read(file, piece, sizeof piece)) > 0)
        hash = hash_bytes(piece, (size_t)size, hash);
    close(file);
    return size < 0 ? UNREADABLE : hash;
}

uint64_t survey_file(Survey *survey, const char *path) {
    Arena scratch = {0};
    struct stat status;
    const char *identity = identity_of(&scratch, path, &status);
    uint64_t hash = ABSENT;
    if (identity && !S_ISREG(status.st_mode)) hash = S_ISDIR(status.st_mode) ? FOLDER : UNREADABLE;
    if (identity && S_ISREG(status.st_mode)) {
        pthread_mutex_lock(&survey->lock);
        uint64_t *known = map_get(&survey->files, identity);
        if (!known) {
            known = arena_copy(survey->arena, &(uint64_t){hash_file(path)}, sizeof *known);
            map_put(survey->arena, &survey->files, identity, known);
        }
        hash = *known;
        pthread_mutex_unlock(&survey->lock);
    }
    arena_free(&scratch);
    return hash;
}

bool is_jmh_list(const char *path) {
    return ends_with(path, "META-INF/BenchmarkList") || ends_with(path, "META-INF/CompilerHints");
}

// The class that a line of JMH's is about, so that adding a benchmark leaves the others be. A hint
// is "inline,com/acme/Bench.run", and a benchmark's line names its generated "..._jmhTest" class.
static const char *subject_of(Arena *arena, const char *line) {
    Strings words = strings_split(arena, line, " ,=");
    vec_each (word, words) {
        if (strchr(*word, '*')) return NULL;
        if (ends_with(*word, "_jmhTest")) return class_file_name(arena, *word);
    }
    const char *dot = words.count == 2 ? strrchr(words.items[1], '.') : NULL;
    return dot ? class_file_name(arena, arena_slice(arena, words.items[1], dot)) : NULL;
}

static void add_jmh_list(Arena *arena, ClassPathEntry *entry, const char *text) {
    Strings lines = strings_split(arena, text, "\r\n");
    vec_each (line, lines) {
        const char *subject = subject_of(arena, *line);
        if (subject && !map_get(&entry->hints, subject))
            map_put(arena, &entry->hints, subject, NEW(arena, uint64_t));
        uint64_t *sum = subject ? map_get(&entry->hints, subject) : &entry->resources;
        *sum += hash_text(*line, 0);
    }
}

// Without what a rebuild changes: a date in a comment, or who built it.
static uint64_t hash_unstamped(Arena *arena, const char *name, const char *text) {
    uint64_t hash = hash_text(name, 0);
    bool is_manifest = ends_with(name, ".MF"), is_stamp = false, is_continued = false;
    Strings lines = strings_split(arena, text, "\r\n");
    vec_each (line, lines) {
        // A long value goes on after a space in a manifest, and after a backslash in properties.
        if (is_manifest && **line != ' ') is_stamp = is_one_of(*line, BUILD_STAMPS);
        if (!is_manifest) is_stamp = **line == '#' && !is_continued;
        is_continued = ends_with(*line, "\\");
        if (!is_stamp) hash = hash_text(*line, hash);
    }
    return hash;
}

// These classes take effect without being loaded under their names in the JVM that is watched.
// JMH's decide the flags of its fork.
bool class_counts_as_resource(const char *file) {
    if (starts_with(file, "org/openjdk/jmh/"))
        return !starts_with(file, "org/openjdk/jmh/samples/");
    return starts_with(file, "META-INF/") || same(file, "module-info.class");
}

// Sources and a project's own folder can be on the class path, with reports and baselines in it.
// Should the workload read such a file, its trace has that.
static bool is_bystander(const ClassPathEntry *entry, const char *name) {
    if (entry->is_jar || ends_with(name, ".class") || is_jmh_list(name)) return false;
    return entry->is_project || ends_with(name, ".java") || strstr(name, SHELF_FOLDER "/");
}

static bool add_file(Arena *arena, ClassPathEntry *entry, Archive *archive, const Member *member) {
    const char *name = member->name;
    bool is_class = ends_with(name, ".class");
    if (is_bystander(entry, name)) return true;
    if (is_jmh_list(name) || same(name, "META-INF/MANIFEST.MF") ||
        wildcard_match("META-INF/*.properties", name)) {
        Text text;
        if (!archive_read(arena, archive, name, &text)) return false;
        if (is_jmh_list(name)) add_jmh_list(arena, entry, text.data);
        if (!is_jmh_list(name)) entry->resources += hash_unstamped(arena, name, text.data);
        return true;
    }
    uint64_t bytes = member->size << 32 | member->crc;
    if (!entry->is_jar && !is_class) bytes = hash_file(path_join(arena, entry->path, name));
    if (!is_class || class_counts_as_resource(name)) entry->resources += hash_text(name, bytes);
    if (!is_class) return true;
    map_put(arena, &entry->classes, name, arena_copy(arena, &bytes, sizeof bytes));
    entry->class_names += hash_text(name, 0);
    entry->class_bytes += member_hash(member);
    return true;
}

static ClassPathEntry *read_entry(Arena *arena, const char *path) {
    ClassPathEntry *entry = NEW(arena, ClassPathEntry);
    *entry = (ClassPathEntry){arena_string(arena, path), !file_is_folder(path),
                              .surveyed = calendar_seconds()};
    if (!file_exists(path)) return entry; // the JVM passes over it
    entry->is_project = file_exists(path_join(arena, path, "jitgate.yml"));
    Archive archive;
    Members members = {0};
    if (!archive_open(path, &archive)) return NULL;
    bool is_read = archive_list(arena, &archive, &members);
    vec_each (member, members) is_read = is_read && add_file(arena, entry, &archive, member);
    archive_close(&archive);
    return is_read ? entry : NULL;
}

const ClassPathEntry *survey_entry(Survey *survey, const char *path) {
    Arena scratch = {0};
    struct stat status;
    const char *identity = identity_of(&scratch, path, &status);
    if (!identity) identity = arena_format(&scratch, "no %s", path);
    pthread_mutex_lock(&survey->lock);
    ClassPathEntry *entry = map_get(&survey->entries, identity);
    if (!entry) {
        entry = read_entry(survey->arena, path);
        map_put(survey->arena, &survey->entries, identity, entry);
    }
    pthread_mutex_unlock(&survey->lock);
    arena_free(&scratch);
    return entry;
}

const ClassPathEntry *class_path_find(const ClassPath *class_path, const char *file) {
    vec_each (entry, *class_path) {
        if (map_get(&(*entry)->classes, file)) return *entry;
    }
    return NULL;
}
