// A file that is where the workload says it is needs no search. But a jar knows only its classes,
// so then the repository is searched for files that could hold the class. Where there are several,
// as in a project of many modules, the likeliest is taken, if there is one.
#include "difftool/gate/locate.h"

#include "difftool/os/files.h"
#include "difftool/source/source_tree.h"
#include "normalizer/names.h"

typedef struct {
    SourceTree tree;
    const char *folder;
    bool is_project; // otherwise the root might be a home folder, which is not worth a search
} Locator;

static bool holds_any(Arena *arena, const char *folder, const char *names) {
    Strings list = strings_split(arena, names, " ");
    vec_each (name, list) {
        if (file_exists(path_join(arena, folder, *name))) return true;
    }
    return false;
}

static bool has_quoted_line(const Locator *locator, const char *path, const Finding *finding) {
    Arena scratch = {0};
    Text text;
    Error ignored;
    bool has_it = false;
    if (file_read(&scratch, path_join(&scratch, locator->tree.root, path), &text, &ignored)) {
        vec_each (line, finding->source) has_it |= line->marked && strstr(text.data, line->text);
    }
    arena_free(&scratch);
    return has_it;
}

// NULL if two are equally likely: a note on the wrong file is worse than one on none.
static const char *likeliest(const Locator *locator, const Strings *paths, const Finding *finding) {
    if (paths->count == 1) return paths->items[0];
    Arena *arena = locator->tree.arena;
    const char *best = NULL;
    int highest = -1;
    vec_each (path, *paths) {
        bool is_near =
            path_within(arena, locator->folder, path_join(arena, locator->tree.root, *path));
        // Each sign outweighs all of those after it.
        int score =
            4 * has_quoted_line(locator, *path, finding) + 2 * is_near + source_is_main_code(*path);
        if (score == highest) best = NULL;
        if (score > highest) best = *path;
        highest = MAX_OF(highest, score);
    }
    return best;
}

static const char *find_path(Locator *locator, const MethodReport *method, const Finding *finding) {
    SourceTree *tree = &locator->tree;
    Arena *arena = tree->arena;
    const char *file = finding->file;
    const char *direct = path_within(arena, tree->root, path_join(arena, locator->folder, file));
    if (direct || !locator->is_project) return direct;

    // Best is a file of that name that holds the method's own class.
    Strings of_class = source_tree_files_of(tree, name_class_part(arena, method->name));
    Strings of_name = source_tree_files_ending(tree, file), paths = {0};
    vec_each (path, of_name) {
        if (strings_contain(&of_class, *path)) vec_push(arena, paths, *path);
    }
    // A finding without source has a class's name for its file, "com/acme/Codec.java", and the
    // class may be in a file of another name.
    if (!paths.count) {
        char *class_name = arena_slice(arena, file, file + strlen(file));
        if (ends_with(file, ".java")) *strrchr(class_name, '.') = 0;
        for (char *slash = class_name; (slash = strchr(slash, '/'));) *slash = '.';
        paths = source_tree_files_of(tree, class_name);
    }
    return likeliest(locator, paths.count ? &paths : &of_name, finding);
}

void report_locate(Arena *arena, Report *report, const char *folder) {
    const char *root = repository_root(arena, folder);
    const char *signs = "src pom.xml settings.gradle settings.gradle.kts build.sbt jitgate.yml";
    Locator locator = {{arena, root ? root : "."}, folder, root || holds_any(arena, ".", signs)};
    vec_each (caveat, report->caveats) {
        if (caveat->path) continue;
        caveat->path =
            path_within(arena, locator.tree.root, path_join(arena, folder, caveat->file));
    }
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            vec_each (finding, method->findings) {
                if (!finding->path) finding->path = find_path(&locator, method, finding);
            }
        }
    }
}
