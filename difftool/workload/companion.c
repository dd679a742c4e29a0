#include "difftool/workload/companion.h"

#include "difftool/os/files.h"
#include "difftool/workload/launch.h"

#include <inttypes.h>
#include <xxhash.h>

// The names of a cached companion's class files. It is written after them.
#define CONTENTS "contents"

enum { JAVAC_TIMEOUT_SECONDS = 300 };

// NULL if there is no home folder.
static const char *cache_folder(Arena *arena, const Companion *companion, const Jdk *jdk) {
    const char *jdks = jdk_cache_folder(arena);
    if (!jdks) return NULL;
    uint64_t hash = 0;
    for (int i = 0; i < MAX_COMPANION_SOURCES && companion->sources[i].name; i++) {
        const char *text = companion->sources[i].text;
        hash = XXH3_64bits_withSeed(text, strlen(text), hash);
    }
    return arena_format(arena, "%s/jitgate-jmh/%016" PRIx64 "-%d", path_folder(arena, jdks), hash,
                        jdk_release(jdk));
}

static bool take_from_cache(Arena *arena, const char *cache, const char *package) {
    Error ignored;
    Text bytes;
    if (!file_read(arena, path_join(arena, cache, CONTENTS), &bytes, &ignored)) return false;
    Strings names = strings_split(arena, bytes.data, "\n");
    vec_each (name, names) {
        const char *copy = path_join(arena, package, *name);
        if (!file_read(arena, path_join(arena, cache, *name), &bytes, &ignored) ||
            !file_create(copy, bytes.data, (size_t)bytes.length, false, &ignored))
            return false;
    }
    return names.count > 0;
}

// If this fails, the next run is only slower.
static void put_in_cache(Arena *arena, const char *cache, const char *package) {
    Error ignored;
    if (!folder_make(cache, &ignored)) return;
    Strings names = folder_entries(arena, package);
    vec_each (name, names) {
        Text bytes;
        if (!file_read(arena, path_join(arena, package, *name), &bytes, &ignored) ||
            !file_swap(path_join(arena, cache, *name), bytes.data, (size_t)bytes.length, &ignored))
            return;
    }
    const char *contents = strings_join(arena, &names, "\n");
    file_swap(path_join(arena, cache, CONTENTS), contents, strlen(contents), &ignored);
}

// Benchmarks can run on a bare runtime, and then any other JDK compiles for it.
static const Jdk *find_compiler(Arena *arena, const Jdk *jdk) {
    if (jdk->javac) return jdk;
    Jdks others = jdk_search(arena);
    vec_each (other, others) {
        if (other->javac) return other;
    }
    return NULL;
}

static bool compile(Arena *arena, const Companion *companion, const Program *program,
                    const Jdk *jdk, const char *folder, const char **output, Error *error) {
    const Jdk *compiler = find_compiler(arena, jdk);
    if (!compiler)
        return fail(error,
                    "%s has no javac, which jitgate needs once for classes of its own. Install the "
                    "full JDK, or choose one with --jdk.",
                    jdk->home);
    Command javac = {.purpose = companion->purpose, .timeout_seconds = JAVAC_TIMEOUT_SECONDS};
    add_arguments(arena, &javac.arguments, compiler->javac, "-d", folder, "-sourcepath", folder,
                  "-cp", program->workload.kind->classpath(arena, program));
    // From JDK 9 on, '+' on strings would set method handles to work in the JVM that runs them.
    add_words(arena, &javac.arguments,
              "-J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -proc:none -XDstringConcat=inline");
    if (jdk_release(compiler) > jdk_release(jdk))
        vec_push(arena, javac.arguments, arena_format(arena, "--release=%d", jdk_release(jdk)));
    for (int i = 0; i < MAX_COMPANION_SOURCES && companion->sources[i].name; i++) {
        const char *path = path_join(arena, folder, companion->sources[i].name);
        const char *text = companion->sources[i].text;
        if (!file_create(path, text, strlen(text), false, error)) return false;
        vec_push(arena, javac.arguments, path);
    }
    return process_run(arena, &javac, output, error);
}

bool companion_install(Arena *arena, const Companion *companion, const Program *program,
                       const Jdk *jdk, const char *folder, const char **output, Error *error) {
    const char *cache = cache_folder(arena, companion, jdk);
    const char *package = path_join(arena, folder, "jitgate");
    if (!folder_make(package, error)) return false;
    if (cache && take_from_cache(arena, cache, package)) return true;
    if (!compile(arena, companion, program, jdk, folder, output, error)) return false;
    if (cache) put_in_cache(arena, cache, package);
    return true;
}
