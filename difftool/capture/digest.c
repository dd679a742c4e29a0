// Digests the program that ran: the build of the JVM, and every class on its class path. There is a
// digest only if all of the snapshot's code is known to come from there, so that two snapshots with
// one digest are of one program.
#include "difftool/capture/steps.h"

#include "difftool/capture/class_path.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"

#include <inttypes.h>
#include <xxhash.h>

typedef struct {
    Arena *arena;
    const char *folder; // where the workload ran
    Strings setups;     // of the JVMs that were digested
    Map files;          // "com/acme/Codec.class"
    uint64_t hash;
} Digest;

uint64_t digest_with_build(uint64_t digest, const char *build) {
    return XXH3_64bits_withSeed(build, strlen(build), digest);
}

uint64_t digest_with_classes(uint64_t digest, uint64_t sum) {
    return sum ? XXH3_64bits_withSeed(&sum, sizeof sum, digest) : digest;
}

const char *digest_text(Arena *arena, uint64_t digest) {
    return arena_format(arena, "%016" PRIx64, digest);
}

// The hashes are summed, since a rebuilt jar may hold its files in another order.
static bool add_entry(Digest *digest, const char *path) {
    Archive archive;
    Members members = {0};
    if (!archive_open(path, &archive)) return false;
    bool is_listed = archive_list(digest->arena, &archive, &members);
    archive_close(&archive);
    uint64_t sum = 0;
    vec_each (member, members) {
        sum += member_hash(member);
        map_put(digest->arena, &digest->files, member->name, digest);
    }
    digest->hash = digest_with_classes(digest->hash, sum);
    return is_listed;
}

// Returns false if it cannot be known what the JVM that wrote the log ran.
static bool add_jvm(Digest *digest, const char *log) {
    Arena *arena = digest->arena;
    LogHeading heading = log_heading(arena, log);
    const char *build = heading.build, *classpath = heading.classpath;
    // These flags let it run other code than the class path's.
    bool replaces_classes = strstr(heading.flags, "--patch-module") ||
                            strstr(heading.flags, "-Xbootclasspath") ||
                            strstr(heading.flags, "-javaagent:");
    if (!build || !classpath || replaces_classes) return false;

    // The number of forks that a test runner starts must not change the digest.
    const char *setup = arena_format(arena, "%s\n%s", build, classpath);
    if (strings_contain(&digest->setups, setup)) return true;
    vec_push(arena, digest->setups, setup);
    digest->hash = digest_with_build(digest->hash, build);
    Strings entries = strings_split(arena, classpath, ":");
    vec_each (entry, entries) {
        const char *path = path_join(arena, digest->folder, *entry);
        // The JVM passes over what does not exist.
        if (file_exists(path) && !add_entry(digest, path)) return false;
    }
    return true;
}

static bool covers_method(const Digest *digest, const char *method) {
    if (name_is_hidden(method) || class_is_of_jdk(method)) return true;
    Arena *arena = digest->arena;
    return map_get(&digest->files, class_file_name(arena, name_class_part(arena, method)));
}

// A class loader of the program's own can find classes anywhere.
static bool covers_snapshot(const Digest *digest, const Snapshot *snapshot) {
    vec_each (entry, snapshot->entries) {
        if (!covers_method(digest, entry->body->name)) return false;
        vec_each (decision, entry->body->decisions) {
            if (decision->kind == DECISION_INLINED && !covers_method(digest, decision->subject))
                return false;
        }
    }
    return true;
}

const char *program_digest(Arena *arena, const Workload *workload, const Strings *logs,
                           const Snapshot *snapshot) {
    Arena scratch = {0};
    Digest digest = {.arena = &scratch, .folder = workload_command(&scratch, workload).folder};
    bool is_known = logs->count > 0;
    vec_each (log, *logs) is_known = is_known && add_jvm(&digest, *log);
    is_known = is_known && covers_snapshot(&digest, snapshot);
    arena_free(&scratch);
    return is_known ? digest_text(arena, digest.hash) : NULL;
}
