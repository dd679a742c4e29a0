// Each capture is a snapshot file, named by a hash of all that it depends on. Nothing is ever
// invalidated: changed inputs give another name, and files are removed after two weeks.
#include "difftool/bisect/search.h"

#include "difftool/os/files.h"
#include "difftool/store/input.h"
#include "difftool/store/snapshot_file.h"
#include "difftool/workload/build_paths.h"

#include <inttypes.h>
#include <time.h>
#include <xxhash.h>

enum { KEEP_SECONDS = 14 * 24 * 3600 };

static void add_contents(Text *key, const char *path) {
    Arena scratch = {0};
    Text contents;
    Error ignored;
    if (file_read(&scratch, path, &contents, &ignored))
        text_format(key, "%016" PRIx64 "\n",
                    (uint64_t)XXH3_64bits(contents.data, (size_t)contents.length));
    arena_free(&scratch);
}

// `list` is one file, or a class path whose entries may have wildcards.
static void add_files(Text *key, const Workload *workload, const char *list) {
    Arena *arena = key->arena;
    const char *root = workload->root;
    if (!list) return;
    Strings entries = build_paths_entries(arena, workload, list);
    if (file_exists(path_join(arena, root, list))) strings_add_once(arena, &entries, list);
    vec_each (entry, entries) {
        Strings paths = {0};
        if (strchr(*entry, '*'))
            paths = path_glob(arena, **entry == '/' ? "" : root, *entry);
        else
            vec_push(arena, paths, path_join(arena, root, *entry));
        vec_each (path, paths) {
            add_contents(key, *path);
            Strings files = folder_files(arena, *path, ""); // none, if it is a jar
            vec_each (file, files) {
                text_format(key, "%s\n", *file);
                add_contents(key, path_join(arena, *path, *file));
            }
        }
    }
}

SearchCache search_cache_open(Arena *arena, const Program *program, bool hash_inputs, bool fresh) {
    const Workload *workload = &program->workload;
    Text key = text_new(arena);
    const char *texts[] = {
        JITGATE_VERSION, path_real(arena, workload->root), workload->benchmark, workload->folder,
        // Every JVM takes flags from these too.
        environment_value("JAVA_TOOL_OPTIONS"), environment_value("JDK_JAVA_OPTIONS"),
        environment_value("_JAVA_OPTIONS")};
    const Strings *lists[] = {&workload->methods, &workload->jvm_args, &workload->environment};
    for (int i = 0; i < COUNT_OF(texts); i++) text_format(&key, "%s\n", texts[i] ? texts[i] : "");
    for (int i = 0; i < COUNT_OF(lists); i++)
        text_format(&key, "%s\n", strings_join(arena, lists[i], "\t"));
    const Case holder = {.workload = *workload};
    for (const CaseKey *own = workload->kind->keys; own->name; own++)
        text_format(&key, "%s=%s\n", own->name, case_key_value(arena, own, &holder));
    if (hash_inputs) {
        add_files(&key, workload, workload->path);
        add_files(&key, workload, workload->classpath);
        add_files(&key, workload, program->scratch);
    }

    SearchCache cache = {
        .key = key.data, .fresh = fresh, .is_provisional = hash_inputs && !workload->path};
    const char *jdks = jdk_cache_folder(arena);
    if (!jdks) return cache;
    cache.folder = path_join(arena, path_folder(arena, jdks), "jitgate-bisect");
    Strings files = path_glob(arena, cache.folder, "*.jit");
    vec_each (file, files) {
        if ((double)time(NULL) - file_time(*file) > KEEP_SECONDS) remove_tree(*file);
    }
    return cache;
}

// A JDK that is being developed keeps its version and its folder from one build to the next.
static const char *path_for(Arena *arena, SearchCache *cache, const Jdk *jdk, const char *variant) {
    Text key = text_new(arena);
    text_format(&key, "%s%s\n%s\n%s\n", cache->key, variant, jdk->home,
                version_name(arena, &jdk->version));
    text_format(&key, "%.0f %.0f", file_time(path_join(arena, jdk->home, "lib/server/libjvm.so")),
                file_time(path_join(arena, jdk->home, "lib/modules")));
    XXH128_hash_t hash = XXH3_128bits(key.data, (size_t)key.length);
    const char *path = arena_format(arena, "%s/%016" PRIx64 "%016" PRIx64 ".jit", cache->folder,
                                    (uint64_t)hash.high64, (uint64_t)hash.low64);
    strings_add_once(arena, &cache->used, path);
    return path;
}

Snapshot *search_cache_load(Arena *arena, SearchCache *cache, const Jdk *jdk, const char *variant) {
    Snapshots snapshots = {0};
    Error ignored;
    if (!cache->folder || cache->fresh) return NULL;
    const char *path = path_for(arena, cache, jdk, variant);
    if (!file_exists(path) || !input_load(arena, path, &(Strings){0}, &snapshots, &ignored))
        return NULL;
    return snapshots.items[0];
}

void search_cache_save(Arena *arena, SearchCache *cache, const Jdk *jdk, const char *variant,
                       Snapshot *snapshot) {
    Error ignored;
    if (!cache->folder || !folder_make(cache->folder, &ignored)) return;
    Arena scratch = {0};
    Text text = text_new(&scratch);
    if (snapshots_write(&text, KIND_SNAPSHOT, &(Snapshots){&snapshot, 1}, &ignored)) {
        file_replace(path_for(arena, cache, jdk, variant), text.data, (size_t)text.length,
                     &ignored);
    }
    arena_free(&scratch);
}

void search_cache_finish(SearchCache *cache) {
    for (int i = 0; cache->is_provisional && i < cache->used.count; i++)
        remove_tree(cache->used.items[i]);
}
