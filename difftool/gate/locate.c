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

// Not through libgit2, which refuses a repository of another user, as CI containers often see it.
static const char *repository_root(Arena *arena, const char *folder) {
    for (const char *at = path_real(arena, folder); at;
         at = same(at, "/") ? NULL : path_folder(arena, at)) {
        if (holds_any(arena, at, ".git")) return at;
    }
    // Without git on the runner, GitHub's checkout is a plain copy.
    const char *workspace = environment_value("GITHUB_WORKSPACE");
    return workspace && path_within(arena, workspace, folder) ? workspace : NULL;
}

// A finding without source has its class's name for a file: "com/acme/Codec.java".
static const char *class_of_file(Arena *arena, const char *file) {
    char *name = arena_slice(arena, file, file + strlen(file) - (ends_with(file, ".java") ? 5 : 0));
    for (char *slash = name; (slash = strchr(slash, '/'));) *slash = '.';
    return name;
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

// Each sign outweighs all of those after it.
static int likelihood(const Locator *locator, const char *path, const Finding *finding) {
    Arena *arena = locator->tree.arena;
    bool is_near = path_within(arena, locator->folder, path_join(arena, locator->tree.root, path));
    return 4 * has_quoted_line(locator, path, finding) + 2 * is_near + source_is_main_code(path);
}

// NULL if two are equally likely: a note on the wrong file is worse than one on none.
static const char *likeliest(const Locator *locator, const Strings *paths, const Finding *finding) {
    if (paths->count == 1) return paths->items[0];
    const char *best = NULL;
    int highest = -1;
    vec_each (path, *paths) {
        int score = likelihood(locator, *path, finding);
        if (score >= highest) best = score > highest ? *path : NULL;
        highest = MAX_OF(highest, score);
    }
    return best;
}

static Strings candidates(Locator *locator, const MethodReport *method, const Finding *finding) {
    SourceTree *tree = &locator->tree;
    Arena *arena = tree->arena;
    Strings of_method = source_tree_files_of(tree, name_class_part(arena, method->name)),
            paths = {0};
    Strings ending = source_tree_files_ending(tree, finding->file);
    vec_each (path, ending) {
        if (strings_contain(&of_method, *path)) vec_push(arena, paths, *path);
    }
    if (!paths.count) paths = source_tree_files_of(tree, class_of_file(arena, finding->file));
    return paths.count ? paths : ending;
}

static const char *path_of(Locator *locator, const MethodReport *method, const Finding *finding) {
    Arena *arena = locator->tree.arena;
    const char *direct =
        path_within(arena, locator->tree.root, path_join(arena, locator->folder, finding->file));
    if (direct || !locator->is_project) return direct;
    Strings paths = candidates(locator, method, finding);
    return likeliest(locator, &paths, finding);
}

void report_locate(Arena *arena, Report *report, const char *folder) {
    const char *root = repository_root(arena, folder);
    Locator locator = {
        {arena, root ? root : "."},
        folder,
        root || holds_any(arena, ".",
                          "src pom.xml settings.gradle settings.gradle.kts build.sbt jitgate.yml")};
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            vec_each (finding, method->findings) {
                if (!finding->path) finding->path = path_of(&locator, method, finding);
            }
        }
    }
}
