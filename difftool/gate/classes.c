#include "difftool/gate/classes.h"

#include "difftool/os/files.h"
#include "difftool/source/source_tree.h"

// The whole repository, since benchmarks often have a module of their own beside the code's.
static SourceTree project_of(Arena *arena, const Base *base) {
    const char *folder = base->options->config->root, *root = repository_root(arena, folder);
    return (SourceTree){arena, root ? root : folder};
}

bool classes_have_own_source(Arena *arena, const Base *base, const Workload *old, Error *error) {
    if (old->kind->needs_build) return true;
    const char *path = path_join(arena, old->root, old->path);
    if (path_within(arena, base->checkout.scratch, path)) return true;
    const char *shared = path_within(arena, project_of(arena, base).root, path);
    if (!shared) return true;
    return fail(
        error,
        "both sides run the same classes: the source of %s leads to the work tree's %s. Name "
        "it by a relative path, and through no link that is absolute.",
        base->spec, shared);
}

static const LoadedClass *loaded_class(const Snapshot *snapshot, const char *name) {
    vec_each (loaded, snapshot->classes) {
        if (same(loaded->name, name)) return loaded;
    }
    return NULL;
}

bool classes_are_apart(Arena *arena, const Base *base, const Snapshot *old, const Snapshot *new,
                       Error *error) {
    SourceTree tree = project_of(arena, base), commit = {arena, base->checkout.scratch};
    vec_each (theirs, old->classes) {
        if (path_within(arena, base->checkout.scratch, theirs->place)) continue;
        // A command that builds before it runs may use one place for both, one after the other.
        const LoadedClass *ours = loaded_class(new, theirs->name);
        bool is_shared =
            ours && same(ours->place, theirs->place) && ours->written <= theirs->written;
        bool is_in_work_tree = path_within(arena, tree.root, theirs->place);
        // After `mvn install`, a build of one module takes the work tree's other modules from the
        // local repository, and not the commit's own.
        bool may_be_installed = ours && path_within(arena, tree.root, ours->place) &&
                                source_tree_files_of(&commit, theirs->name).count;
        if (!is_shared && !is_in_work_tree && !may_be_installed) continue;
        // What a build generates has no source, but is in the work tree as a folder of classes.
        bool is_output = is_in_work_tree && file_is_folder(theirs->place);
        if (!is_output && !source_tree_files_of(&tree, theirs->name).count) continue;
        return fail(error,
                    "both sides run the same classes: %s took %s from %s, which is outside its own "
                    "checkout. Name classes by paths relative to %s, and have `build` leave them "
                    "below that folder, as `mvn package` does and `mvn install` does not. It must "
                    "build every module that the benchmarks use.",
                    base->spec, theirs->name, theirs->place,
                    path_name(base->options->config->path));
    }
    return true;
}

// Without blanks, which git may convert, and without comments that run to the end of a line.
static const char *code_of(Arena *arena, const char *source) {
    Text code = text_new(arena);
    bool in_string = false;
    for (const char *at = source; *at; at++) {
        if (!in_string && starts_with(at, "//")) {
            at += strcspn(at, "\n") - 1;
            continue;
        }
        if (!strchr(" \t\r\n", *at)) text_add_char(&code, *at);
        if (*at == '"' || *at == '\n') in_string = *at == '"' && !in_string;
    }
    return code.data;
}

static const SourceFile *quoted_file(const Snapshot *snapshot, const char *class_name) {
    if (!snapshot) return NULL;
    vec_each (file, snapshot->sources) {
        if (strings_contain(&file->classes, class_name)) return file;
    }
    return NULL;
}

// The first of the lines that both snapshots quote whose code is different, or 0.
static int first_edited_line(Arena *arena, const SourceFile *before, const SourceFile *after) {
    if (!before || !after) return 0;
    int next = 0;
    vec_each (line, after->lines) {
        while (next < before->lines.count && before->lines.items[next].number < line->number)
            next++;
        if (next == before->lines.count) break;
        const SourceLine *former = &before->lines.items[next];
        if (former->number != line->number) continue;
        if (!same(code_of(arena, former->text), code_of(arena, line->text))) return line->number;
    }
    return 0;
}

// `path` is from the repository's root.
static bool differs_from_commit(const Base *base, const char *root, const char *path) {
    Arena scratch = {0};
    Text before, after;
    Error ignored;
    bool is_same = revision_read(&scratch, base->baselines.revision, path_join(&scratch, "/", path),
                                 &before, &ignored) &&
                   file_read(&scratch, path_join(&scratch, root, path), &after, &ignored) &&
                   same(code_of(&scratch, before.data), code_of(&scratch, after.data));
    arena_free(&scratch);
    return !is_same;
}

// A time alone proves nothing: a checkout after a cached build makes every source newer.
Caveats classes_find_stale(Arena *arena, const Base *base, const Snapshot *old, const Snapshot *new,
                           CaseReport *report) {
    Caveats caveats = {0};
    SourceTree tree = project_of(arena, base);
    const char *folder = base->options->config->root;
    const char *since = base->spec ? base->spec : "the baseline";
    vec_each (loaded, new->classes) {
        const SourceFile *quoted = quoted_file(new, loaded->name);
        const char *path =
            quoted ? path_within(arena, tree.root, path_join(arena, folder, quoted->path)) : NULL;
        if (!path) {
            Strings files = source_tree_files_of(&tree, loaded->name);
            if (!files.count) continue;
            path = files.items[0];
        }

        int line = first_edited_line(arena, quoted_file(old, loaded->name), quoted);
        bool is_newer = file_time(path_join(arena, tree.root, path)) > loaded->written;
        const char *sign = NULL;
        if (is_newer && (base->spec ? differs_from_commit(base, tree.root, path) : line)) {
            const char *place = path_within(arena, tree.root, loaded->place);
            sign = arena_format(arena, "is newer than its classes in %s",
                                place ? place : loaded->place);
        } else if (line && old && old->program && same(old->program, new->program)) {
            sign = "yet both ran the same classes";
        }
        // Neither the capture nor a baseline knows of a source outside the config's folder.
        if (is_newer && !quoted && !base->spec)
            strings_add_once(arena, &report->notes,
                             arena_format(arena,
                                          "%s is newer than its classes; if it was edited, build "
                                          "again, or stale code is what gets checked",
                                          path));
        if (!sign) continue;
        const char *message = arena_format(
            arena,
            "%s has changed since %s, and %s; build again, or stale code is what gets checked",
            path, since, sign);
        vec_push(
            arena, caveats,
            (Caveat){CAVEAT_STALE, .message = message, .file = path, .line = line, .path = path});
    }
    return caveats;
}
