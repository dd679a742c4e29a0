// Finds the source of each compiled method, and keeps its lines in the snapshot. A report can then
// quote both sides of a change, and loops can be matched by their text.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/source/source_tree.h"
#include "normalizer/names.h"

enum { MAX_HEADING_LINES = 12, MAX_TRAILING_LINES = 200 };

typedef struct {
    const char *method;
    int first, last;
} Span;

typedef VEC(Span) Spans;

static void cover(Arena *arena, Spans *spans, const char *method, int line) {
    if (!line || name_is_jdk(method) || name_is_hidden(method)) return;
    vec_each (span, *spans) {
        if (!same(span->method, method)) continue;
        span->first = MIN_OF(span->first, line);
        span->last = MAX_OF(span->last, line);
        return;
    }
    vec_push(arena, *spans, (Span){method, line, line});
}

static Spans spans_of(Arena *arena, const Body *body) {
    Spans spans = {0};
    size_t position = 0;
    for (const Site *site; (site = map_next(&body->sites, &position));)
        cover(arena, &spans, site->method, site->line);
    return spans;
}

static const char *find_in_project(SourceTree *tree, const char *class_name) {
    Strings files = source_tree_files_of(tree, class_name);
    return files.count ? files.items[0] : NULL;
}

static Strings lines_of(Arena *arena, const char *text) {
    Strings lines = {0};
    while (*text) {
        const char *end = text + strcspn(text, "\r\n");
        vec_push(arena, lines, arena_slice(arena, text, end));
        text = end + (*end != '\0') + starts_with(end, "\r\n");
    }
    return lines;
}

static int brace_balance(const char *line) {
    int balance = 0;
    for (; *line; line++) balance += (*line == '{') - (*line == '}');
    return balance;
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
    for (int line = MAX_OF(first, 1);
         line <= lines->count &&
         (line <= span->last || (depth > 0 && line - span->last <= MAX_TRAILING_LINES));
         line++) {
        kept[line] = true;
        depth += brace_balance(lines->items[line - 1]);
    }
}

typedef struct {
    const char *path; // as found, relative to the workload's root
    Strings classes;
    Spans spans;
} FileUse;

// jitgate does not build the work tree, so a forgotten build would have it check the old code.
static void remark_if_stale(Arena *arena, const Workload *workload, const char *path,
                            Snapshot *snapshot) {
    if (!workload->kind->needs_build || !workload->path) return;
    const char *jar = workload_classpath(arena, workload, workload->path);
    if (!ends_with(jar, ".jar") || strchr(jar, ':') || file_time(path) <= file_time(jar)) return;
    vec_push(arena, snapshot->remarks,
             arena_format(arena,
                          "%s is newer than %s; if it was edited, build again, or its old code is "
                          "what gets checked",
                          path, workload->path));
}

static void attach_file(Arena *arena, const Workload *workload, const FileUse *use,
                        Snapshot *snapshot) {
    const char *path = path_join(arena, workload->root, use->path);
    Text text;
    Error ignored;
    if (!file_read(arena, path, &text, &ignored)) return;
    remark_if_stale(arena, workload, path, snapshot);
    Strings lines = lines_of(arena, text.data);
    bool *kept = NEW_ARRAY(arena, bool, lines.count + 1);
    vec_each (span, use->spans) keep_method(arena, span, &lines, kept);
    // A path from outside the project would mean nothing on another machine.
    const char *within = path_within(arena, workload->root, path);
    SourceFile source = {.path = *use->path != '/' ? use->path : within, .classes = use->classes};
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

static Spans all_spans(Arena *arena, const Snapshot *snapshot) {
    Spans spans = {0};
    vec_each (entry, snapshot->entries) {
        Spans more = spans_of(arena, entry->body);
        vec_each (span, more) vec_push(arena, spans, *span);
    }
    vec_each (gap, snapshot->gaps) {
        if (gap->named) vec_push(arena, spans, (Span){gap->name, gap->line, gap->line});
    }
    return spans;
}

void sources_attach(Arena *arena, const Program *program, Snapshot *snapshot) {
    SourceTree tree = {.arena = arena, .root = program->workload.root};
    Map paths = {0}, uses = {0};
    Spans spans = all_spans(arena, snapshot);
    vec_each (span, spans) {
        const char *class_name = name_class_part(arena, span->method),
                   *path = map_get(&paths, class_name);
        if (!path) {
            path = program->workload.kind->find_source
                       ? program->workload.kind->find_source(arena, program, class_name)
                       : find_in_project(&tree, class_name);
            map_put(arena, &paths, class_name, arena_string(arena, path ? path : ""));
        }
        if (!path || !*path) continue;
        if (!map_get(&uses, path))
            map_put(arena, &uses, path,
                    arena_copy(arena, &(FileUse){.path = path}, sizeof(FileUse)));
        FileUse *use = map_get(&uses, path);
        strings_add_once(arena, &use->classes, class_name);
        vec_push(arena, use->spans, *span);
    }
    size_t position = 0;
    for (const FileUse *use; (use = map_next(&uses, &position));)
        attach_file(arena, &program->workload, use, snapshot);
    vec_sort(snapshot->sources, compare_sources);
}
