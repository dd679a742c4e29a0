// The sources of codec-1.15.jar are looked for in that jar itself, and then in:
//
//     codec-1.15-sources.jar         beside it, as in Maven's repository
//     ../*/codec-1.15-sources.jar    as in Gradle's cache, which has a folder for each file
//     both of those caches           by the coordinates in its META-INF/maven, which a copied jar
//                                    keeps, and which a shaded one has for each of its libraries
#include "difftool/capture/library_sources.h"

#include "difftool/capture/class_path.h"
#include "difftool/os/files.h"
#include "normalizer/read/classfile.h"

enum { FIRST_WITH_VERSIONS = 9 };

typedef struct {
    Archive archive;
    Members members; // none if it cannot be read
} Listed;

static const Listed *listed(LibrarySources *sources, const char *path) {
    Listed *known = map_get(&sources->archives, path);
    if (known) return known;
    known = NEW(sources->arena, Listed);
    map_put(sources->arena, &sources->archives, path, known);
    if (!file_is_special(path) && archive_open(path, &known->archive))
        archive_list(sources->arena, &known->archive, &known->members);
    return known;
}

static void add_matches(Arena *arena, Strings *paths, const char *folder, const char *name) {
    Strings folders = path_glob(arena, folder, "*");
    vec_each (each, folders) {
        const char *path = path_join(arena, *each, name);
        if (file_exists(path)) strings_add_once(arena, paths, path);
    }
}

// `properties` is "META-INF/maven/GROUP/ARTIFACT/pom.properties".
static void add_cached(Arena *arena, Strings *paths, const Archive *jar, const char *properties) {
    const char *home = environment_value("HOME");
    Strings parts = strings_split(arena, properties, "/");
    Text text;
    if (!home || parts.count != 5 || !archive_read(arena, jar, properties, &text)) return;
    const char *version = NULL;
    Strings lines = strings_split(arena, text.data, "\r\n");
    vec_each (line, lines) {
        if (starts_with(*line, "version=")) version = after_marker(*line, "=");
    }
    // Each build of a snapshot has the same name, and other lines.
    if (!version || strchr(version, '/') || ends_with(version, "-SNAPSHOT")) return;

    const char *group = parts.items[2], *artifact = parts.items[3];
    const char *name = arena_format(arena, "%s-%s-sources.jar", artifact, version);
    Strings folders = strings_split(arena, group, ".");
    vec_push(arena, *paths,
             arena_format(arena, "%s/.m2/repository/%s/%s/%s/%s", home,
                          strings_join(arena, &folders, "/"), artifact, version, name));
    const char *gradle = environment_value("GRADLE_USER_HOME");
    if (!gradle) gradle = path_join(arena, home, ".gradle");
    add_matches(arena, paths,
                arena_format(arena, "%s/caches/modules-2/files-2.1/%s/%s/%s", gradle, group,
                             artifact, version),
                name);
}

static const Strings *shelf_of(LibrarySources *sources, const char *jar) {
    Arena *arena = sources->arena;
    Strings *paths = map_get(&sources->shelves, jar);
    if (paths) return paths;
    paths = NEW(arena, Strings);
    map_put(arena, &sources->shelves, jar, paths);
    vec_push(arena, *paths, jar);
    if (ends_with(jar, ".jar")) {
        int stem = (int)(strlen(jar) - strlen(".jar"));
        const char *beside = arena_format(arena, "%.*s-sources.jar", stem, jar);
        vec_push(arena, *paths, beside);
        if (strstr(jar, "/files-2.1/"))
            add_matches(arena, paths, path_folder(arena, path_folder(arena, jar)),
                        path_name(beside));
    }
    const Listed *classes = listed(sources, jar);
    vec_each (member, classes->members) {
        if (wildcard_match("META-INF/maven/*/pom.properties", member->name))
            add_cached(arena, paths, &classes->archive, member->name);
    }
    return paths;
}

// The file may lie below a module's name, or Kotlin's "commonMain".
static bool read_below_any_folder(LibrarySources *sources, const char *path, LibraryFile *file) {
    const Listed *archive = listed(sources, path);
    vec_each (member, archive->members) {
        const char *below = after_marker(member->name, "/");
        if (same(member->name, file->path) || same(below, file->path))
            return archive_read(sources->arena, &archive->archive, member->name, &file->text);
    }
    return false;
}

static bool find_in_jdk(LibrarySources *sources, const char *class_name, LibraryFile *file) {
    if (!sources->jdk) return false;
    Arena *arena = sources->arena;
    const char *class_file = class_file_name(arena, class_name);
    file->path = arena_format(arena, "%.*s.java", (int)strcspn(class_file, "$."), class_file);
    const char *zip = jdk_release(sources->jdk) == OLDEST_RELEASE ? "src.zip" : "lib/src.zip";
    return read_below_any_folder(sources, path_join(arena, sources->jdk->home, zip), file);
}

// The folder of a multi-release jar that the JVM takes a class from, or "" for its root.
static const char *release_folder(const LibrarySources *sources, const Listed *jar,
                                  const char *class_file) {
    int newest = 0;
    vec_each (member, jar->members) {
        const char *number = after_prefix(member->name, "META-INF/versions/");
        int release = 0;
        const char *rest = number ? scan_int(number, &release) : NULL;
        if (!rest || *rest != '/' || !same(rest + 1, class_file)) continue;
        if (!sources->jdk || release <= jdk_release(sources->jdk)) newest = MAX_OF(newest, release);
    }
    if (newest < FIRST_WITH_VERSIONS) return "";
    return arena_format(sources->arena, "META-INF/versions/%d/", newest);
}

bool library_sources_find(LibrarySources *sources, const char *jar, const char *class_name,
                          LibraryFile *file) {
    if (!jar) return find_in_jdk(sources, class_name, file);
    Arena *arena = sources->arena;
    const Listed *classes = listed(sources, jar);
    if (!classes->members.count) return false;

    // Only the class file knows the name of its source: CodecKt is in Codec.kt.
    const char *class_file = class_file_name(arena, class_name);
    const char *folder = release_folder(sources, classes, class_file);
    const char *member = arena_format(arena, "%s%s", folder, class_file);
    Text bytes;
    ClassFile parsed;
    if (!archive_read(arena, &classes->archive, member, &bytes)) return false;
    if (!classfile_parse(arena, (const uint8_t *)bytes.data, (size_t)bytes.length, &parsed))
        return false;
    if (!parsed.source_file || strchr(parsed.source_file, '/')) return false;
    file->path = path_join(arena, path_folder(arena, member), parsed.source_file);
    const Strings *shelf = shelf_of(sources, jar);
    vec_each (path, *shelf) {
        if (read_below_any_folder(sources, *path, file)) return true;
    }
    return false;
}

void library_sources_close(LibrarySources *sources) {
    size_t position = 0;
    for (Listed *each; (each = map_next(&sources->archives, &position));)
        archive_close(&each->archive);
}
