// Java keeps a public class in a file of its name, below its package's folders. Kotlin and Scala
// need not, so when no path fits, the likely files are read for what they declare.
#include "difftool/source/source_tree.h"

#include "difftool/os/files.h"
#include "normalizer/names.h"

#include <dirent.h>

// What a file declares.
typedef struct {
    const char *package;
    Strings classes;
} Outline;

static void index_under(SourceTree *tree, Map *index, const char *key, const char *path) {
    void **paths = map_place(tree->arena, index, key, strlen(key));
    if (!*paths) *paths = NEW(tree->arena, Strings);
    vec_push(tree->arena, *(Strings *)*paths, path);
}

static Strings indexed(const Map *index, const char *key) {
    const Strings *paths = map_get(index, key);
    return paths ? *paths : (Strings){0};
}

static const char *stem_of(Arena *arena, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot ? arena_slice(arena, name, dot) : name;
}

// By whole names: "src/acme/K.java" has the tail "acme/K.java", and not "me/K.java".
static bool has_tail(const char *path, const char *tail) {
    size_t length = strlen(path), tail_length = strlen(tail);
    return ends_with(path, tail) &&
           (length == tail_length || path[length - tail_length - 1] == '/');
}

// Below "src", a folder named "build" is a package and not a build's output.
static void list_folder(SourceTree *tree, const char *folder, bool in_sources) {
    Arena *arena = tree->arena;
    if (map_get(&tree->listed, folder)) return;
    map_put(arena, &tree->listed, folder, tree);
    DIR *directory = opendir(path_join(arena, tree->root, folder));
    if (!directory) return;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        const char *name = entry->d_name, *ending = strrchr(name, '.');
        if (*name == '.') continue;
        bool may_be_folder = entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN;
        bool is_output = !in_sources && is_one_of(name, "target build out node_modules baselines");
        if (ending && is_one_of(ending, ".java .kt .scala .groovy")) {
            const char *path = path_join(arena, folder, arena_string(arena, name));
            index_under(tree, &tree->by_stem, stem_of(arena, name), path);
            index_under(tree, &tree->by_folder, path_name(folder), path);
        } else if (may_be_folder && !is_output) {
            list_folder(tree, path_join(arena, folder, arena_string(arena, name)),
                        in_sources || same(name, "src"));
        }
    }
    closedir(directory);
}

static void list_tree(SourceTree *tree) {
    list_folder(tree, ".", false);
    vec_each (folder, tree->source_roots) list_folder(tree, *folder, true);
}

// Each `package` line counts, since Scala may name a package in several.
static void read_declarations(Arena *arena, const Strings *words, Outline *outline) {
    for (int i = 0; i + 1 < words->count; i++) {
        const char *word = words->items[i], *next = words->items[i + 1];
        if (i == 0 && same(word, "package") && !same(next, "object")) {
            outline->package =
                *outline->package ? arena_format(arena, "%s.%s", outline->package, next) : next;
        } else if (is_one_of(word, "class interface enum record object trait JvmName")) {
            vec_push(arena, outline->classes, next);
        }
    }
}

static const Outline *outline_of(SourceTree *tree, const char *path) {
    Arena *arena = tree->arena;
    Outline *outline = map_get(&tree->outlines, path);
    if (outline) return outline;
    outline = arena_copy(arena, &(Outline){""}, sizeof(Outline));
    map_put(arena, &tree->outlines, path, outline);
    Arena scratch = {0};
    Text text;
    Outline found = {""};
    Strings lines = {0}; // a file that cannot be read declares nothing
    if (file_read(&scratch, path_join(&scratch, tree->root, path), &text, &(Error){0}))
        lines = strings_split(&scratch, text.data, "\r\n");
    vec_each (line, lines) {
        if (strchr("/*", *skip_blanks(*line))) continue; // a comment
        Strings words = strings_split(&scratch, *line, " \t;:(){}<[\"`");
        read_declarations(&scratch, &words, &found);
    }
    outline->package = arena_string(arena, found.package);
    vec_each (name, found.classes) vec_push(arena, outline->classes, arena_string(arena, *name));
    arena_free(&scratch);
    return outline;
}

bool source_is_main_code(const char *path) {
    const char *set = strstr(path, "src/main/");
    return set && is_one_of(set + strlen("src/main/"), "java/* kotlin/* scala/* groovy/*");
}

static int compare_paths(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    int main_first = source_is_main_code(b) - source_is_main_code(a);
    return main_first ? main_first : strcmp(a, b);
}

// Kotlin's top-level functions in Codec.kt are in the class CodecKt.
static Strings named_after(SourceTree *tree, const char *name) {
    Strings files = {0}, plain = indexed(&tree->by_stem, name);
    strings_append(tree->arena, &files, &plain);
    if (!ends_with(name, "Kt")) return files;
    Strings facades =
        indexed(&tree->by_stem, arena_slice(tree->arena, name, name + strlen(name) - 2));
    vec_each (path, facades) {
        if (ends_with(*path, ".kt")) vec_push(tree->arena, files, *path);
    }
    return files;
}

static Strings in_package(SourceTree *tree, const Strings *files, const char *package) {
    Arena *arena = tree->arena;
    const char *folders = name_with_slashes(arena, package);
    Strings found = {0};
    vec_each (path, *files) {
        if ((*package && has_tail(path_folder(arena, *path), folders)) ||
            same(outline_of(tree, *path)->package, package))
            vec_push(arena, found, *path);
    }
    return found;
}

// Kotlin leaves the folders of a project's own package out, so its files may be at a source root.
static Strings declaring(SourceTree *tree, const char *package, const char *name) {
    const char *dot = strrchr(package, '.');
    const char *folders[] = {dot ? dot + 1 : package, "kotlin", "scala", "java", "src"};
    Strings found = {0};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        Strings files = indexed(&tree->by_folder, folders[i]);
        vec_each (path, files) {
            const Outline *outline = outline_of(tree, *path);
            if (same(outline->package, package) && strings_contain(&outline->classes, name))
                strings_add_once(tree->arena, &found, *path);
        }
    }
    return found;
}

Strings source_tree_files_of(SourceTree *tree, const char *class_name) {
    list_tree(tree);
    const char *outer = arena_slice(tree->arena, class_name, class_name + strcspn(class_name, "$"));
    const char *dot = strrchr(outer, '.'), *name = dot ? dot + 1 : outer;
    const char *package = dot ? arena_slice(tree->arena, outer, dot) : "";
    Strings named = named_after(tree, name), files = in_package(tree, &named, package);
    if (!files.count) files = declaring(tree, package, name);
    vec_sort(files, compare_paths);
    return files;
}

Strings source_tree_files_ending(SourceTree *tree, const char *tail) {
    list_tree(tree);
    Strings named = indexed(&tree->by_stem, stem_of(tree->arena, tail)), files = {0};
    vec_each (path, named) {
        if (has_tail(*path, tail)) vec_push(tree->arena, files, *path);
    }
    vec_sort(files, compare_paths);
    return files;
}
