// Finds the source of each compiled method, and keeps its lines in the snapshot. A report can then
// quote both sides of a change.
#include "difftool/capture/steps.h"

#include "difftool/capture/library_sources.h"
#include "difftool/os/files.h"
#include "difftool/source/source_tree.h"
#include "difftool/text/utf8.h"
#include "difftool/workload/build_paths.h"
#include "normalizer/names.h"

enum { MAX_HEADING_LINES = 12, MAX_TRAILING_LINES = 200 };

// The lines of a method that have code in one body.
typedef struct {
    const char *method;
    int first, last;
} Span;

typedef VEC(Span) Spans;

static void cover(Arena *arena, Spans *spans, const char *method, int line) {
    if (!line || name_is_hidden(method)) return;
    vec_each (span, *spans) {
        if (!same(span->method, method)) continue;
        span->first = MIN_OF(span->first, line);
        span->last = MAX_OF(span->last, line);
        return;
    }
    vec_push(arena, *spans, (Span){method, line, line});
}

static Spans spans_of(Arena *arena, const Snapshot *snapshot) {
    Spans spans = {0};
    vec_each (entry, snapshot->entries) {
        Spans own = {0};
        size_t position = 0;
        for (const Site *site; (site = map_next(&entry->body->sites, &position));) {
            // Where the JDK's code is inlined, a report shows the line that calls it.
            if (!name_is_jdk(site->method) || !site->caller)
                cover(arena, &own, site->method, site->line);
        }
        vec_each (span, own) vec_push(arena, spans, *span);
    }
    vec_each (gap, snapshot->gaps) {
        if (gap->named) vec_push(arena, spans, (Span){gap->name, gap->line, gap->line});
    }
    return spans;
}

// Unlike strings_split(), this keeps empty lines, so that the numbers are javac's.
static Strings lines_of(Arena *arena, const char *text) {
    Strings lines = {0};
    while (*text) {
        const char *end = text + strcspn(text, "\r\n");
        vec_push(arena, lines, arena_slice(arena, text, end));
        text = end + (*end != '\0') + starts_with(end, "\r\n");
    }
    return lines;
}

// Widens the lines that have code to the method's heading and closing brace.
static void keep_method(Arena *arena, const Span *span, const Strings *lines, bool *kept) {
    if (!lines->items) return;
    const char *heading = arena_format(arena, " %s(", name_method_part(span->method));
    int first = MIN_OF(span->first, lines->count), depth = 0;
    for (int line = first; line >= MAX_OF(span->first - MAX_HEADING_LINES, 1); line--) {
        if (strstr(lines->items[line - 1], heading)) first = line;
        if (first < span->first) break;
    }
    for (int line = MAX_OF(first, 1); line <= lines->count; line++) {
        if (line > span->last && (depth <= 0 || line - span->last > MAX_TRAILING_LINES)) break;
        kept[line] = true;
        for (const char *at = lines->items[line - 1]; *at; at++)
            depth += (*at == '{') - (*at == '}');
    }
}

// What the snapshot's code needs of one source file.
typedef struct {
    const char *path; // as found, relative to the workload's root
    Text text;        // only of a library's file
    Strings classes;
    Spans spans;
} FileUse;

// jitgate does not build the work tree, so a forgotten build would have it check the old code.
static void remark_if_stale(Arena *arena, const Workload *workload, const char *path,
                            const Strings *classes, Snapshot *snapshot) {
    vec_each (loaded, snapshot->classes) {
        if (!strings_contain(classes, loaded->name) || file_time(path) <= loaded->written) continue;
        const char *place = path_within(arena, workload->root, loaded->place);
        vec_push(
            arena, snapshot->remarks,
            arena_format(arena,
                         "%s is newer than %s; if it was edited, build again, or its old code is "
                         "what gets checked",
                         path, place ? place : loaded->place));
        return;
    }
}

static void attach_file(Arena *arena, const Workload *workload, const FileUse *use,
                        Snapshot *snapshot) {
    const char *path = path_join(arena, workload->root, use->path);
    Text text = use->text;
    bool is_library = text.data != NULL;
    if (!is_library) {
        if (!file_read(arena, path, &text, &(Error){0})) return;
        remark_if_stale(arena, workload, path, &use->classes, snapshot);
    }
    const char *encoding = is_library ? NULL : workload->encoding;
    Strings lines = lines_of(arena, utf8_from(arena, encoding, &text));
    bool *kept = NEW_ARRAY(arena, bool, lines.count + 1);
    vec_each (span, use->spans) keep_method(arena, span, &lines, kept);
    // A path from outside the project would mean nothing on another machine.
    SourceFile source = {
        .path = arena_string(arena, use->path), .classes = use->classes, .is_library = is_library};
    if (*source.path == '/') source.path = path_within(arena, workload->root, path);
    if (!source.path) source.path = path_name(path);
    strings_sort(&source.classes);
    for (int line = 1; line <= lines.count; line++) {
        if (kept[line]) vec_push(arena, source.lines, (SourceLine){line, lines.items[line - 1]});
    }
    vec_push(arena, snapshot->sources, source);
}

static int compare_sources(const void *a, const void *b) {
    return strcmp(((const SourceFile *)a)->path, ((const SourceFile *)b)->path);
}

static bool is_code(const Strings *lines, int number) {
    if (number < 1 || number > lines->count) return false;
    const char *text = skip_blanks(lines->items[number - 1]);
    return *text && !strchr("*/", *text) && !is_one_of(text, "import* package*");
}

// How well a file agrees with the lines on which the JVM says that a class's methods lie.
static int agreement(const char *path, const char *class_name, const Spans *spans) {
    Arena scratch = {0};
    Text text;
    Strings lines = {0};
    if (file_read(&scratch, path, &text, &(Error){0})) lines = lines_of(&scratch, text.data);
    int score = 0;
    vec_each (span, *spans) {
        if (!same(name_class_part(&scratch, span->method), class_name)) continue;
        score += is_code(&lines, span->first) + is_code(&lines, span->last);
        // The nearer that the heading is above the first line with code, the better.
        const char *heading = arena_format(&scratch, " %s(", name_method_part(span->method));
        for (int above = 0; above < MAX_HEADING_LINES && span->last <= lines.count; above++) {
            int line = span->first - above;
            if (!is_code(&lines, line) || !strstr(lines.items[line - 1], heading)) continue;
            if (ends_with(lines.items[line - 1], ";")) continue; // a call
            score += MAX_HEADING_LINES - MAX_OF(above, 1);
            break;
        }
    }
    arena_free(&scratch);
    return score;
}

// How many folders a file shares with the place that its class was loaded from.
static int nearness(Arena *arena, const char *path, const Snapshot *snapshot,
                    const char *class_name) {
    const char *real = path_real(arena, path);
    vec_each (loaded, snapshot->classes) {
        if (!real || !same(loaded->name, class_name)) continue;
        int shared = 0;
        for (int i = 0; real[i] && real[i] == loaded->place[i]; i++) shared += real[i] == '/';
        return shared;
    }
    return 0;
}

// Modules, source sets and the releases of a multi-release jar can each have a class of one name.
// Among equals the first wins, which is main code.
static const char *likeliest_file(const SourceTree *tree, const Strings *files,
                                  const Snapshot *snapshot, const char *class_name,
                                  const Spans *spans) {
    if (files->count < 2) return files->count ? files->items[0] : NULL;
    const char *best = NULL;
    int nearest = -1, highest = -1;
    vec_each (file, *files) {
        const char *path = path_join(tree->arena, tree->root, *file);
        int near = nearness(tree->arena, path, snapshot, class_name);
        int score = agreement(path, class_name, spans);
        if (near < nearest || (near == nearest && score <= highest)) continue;
        best = *file;
        nearest = near;
        highest = score;
    }
    return best;
}

typedef struct {
    const Program *program;
    const Snapshot *snapshot;
    Spans spans;
    SourceTree tree;
    LibrarySources libraries;
} Finder;

// From the workload's root, or NULL if it is not found.
static const char *find_in_project(Finder *finder, const char *class_name) {
    const WorkloadKind *kind = finder->program->workload.kind;
    if (kind->find_source)
        return kind->find_source(finder->tree.arena, finder->program, class_name);
    Strings files = source_tree_files_of(&finder->tree, class_name);
    return likeliest_file(&finder->tree, &files, finder->snapshot, class_name, &finder->spans);
}

// The path is NULL if it is not found.
static FileUse find_source(Finder *finder, const char *class_name) {
    const char *jar = NULL;
    vec_each (loaded, finder->snapshot->classes) {
        if (same(loaded->name, class_name) && !file_is_folder(loaded->place)) jar = loaded->place;
    }
    // The project may be the library itself, and its text is then of one version at most.
    const Map *upgraded = finder->program->workload.upgraded;
    bool is_other_version = jar && upgraded && map_get(upgraded, class_name);
    bool is_jdk = name_is_jdk(class_name);
    const char *path = is_jdk || is_other_version ? NULL : find_in_project(finder, class_name);
    if (path || (!jar && !is_jdk)) return (FileUse){path};
    LibraryFile file;
    if (!library_sources_find(&finder->libraries, jar, class_name, &file)) return (FileUse){0};
    return (FileUse){file.path, file.text};
}

// A command may start a JDK of its own.
static bool ran_on(const Jdk *jdk, const Snapshot *snapshot) {
    Version version;
    if (!version_parse(snapshot->vm->version, false, &version)) return false;
    version.count = VERSION_PARTS - 1;
    return version_matches(&version, &jdk->version);
}

void sources_attach(Arena *arena, const Program *program, const Jdk *jdk, Snapshot *snapshot) {
    Arena scratch = {0}; // src.zip lists some 15,000 files
    Finder finder = {.program = program,
                     .snapshot = snapshot,
                     .spans = spans_of(arena, snapshot),
                     .tree = {.arena = arena, .root = program->workload.root},
                     .libraries = {&scratch, ran_on(jdk, snapshot) ? jdk : NULL}};
    finder.tree.source_roots = build_paths_source_roots(arena, &program->workload);
    Map by_class = {0}, by_path = {0}; // FileUses
    vec_each (span, finder.spans) {
        const char *class_name = name_class_part(arena, span->method);
        FileUse *use = map_get(&by_class, class_name);
        if (!use) {
            FileUse found = find_source(&finder, class_name);
            use = found.path ? map_get(&by_path, found.path) : NULL;
            if (!use) use = arena_copy(arena, &found, sizeof found);
            if (found.path) map_put(arena, &by_path, found.path, use);
            map_put(arena, &by_class, class_name, use);
        }
        strings_add_once(arena, &use->classes, class_name);
        vec_push(arena, use->spans, *span);
    }
    size_t position = 0;
    for (const FileUse *use; (use = map_next(&by_path, &position));)
        attach_file(arena, &program->workload, use, snapshot);
    vec_sort(snapshot->sources, compare_sources);
    library_sources_close(&finder.libraries);
    arena_free(&scratch);
}
