// The source of a method and of what it inlines, with the JIT's decisions in the margin.
#include "difftool/report/text/text.h"

#include "difftool/report/listing.h"

// A longer line pushes its own margin out, and not every other line's.
enum { MAX_MARGIN_COLUMN = 72 };

typedef struct {
    Page *page;
    Arena *arena;
    const Snapshot *snapshot;
    const Method *method;
    const Remarks *remarks;
    const char **instructions; // NULL unless they were asked for
    const Site **sites;        // for each instruction, in the programmer's code
    bool *shown;
} Annotator;

static bool is_on_line(const SourceFile *file, int line, const Site *site) {
    if (!site || site->line != line) return false;
    vec_each (class_name, file->classes) {
        const char *rest = after_prefix(site->method, *class_name);
        if (rest && starts_with(rest, "::")) return true;
    }
    return false;
}

static bool has_site_on(const Annotator *annotator, const SourceFile *file, int line) {
    size_t position = 0;
    for (const Site *site; (site = map_next(&annotator->method->body->sites, &position));) {
        if (is_on_line(file, line, site)) return true;
    }
    return false;
}

static void add_instructions(const Annotator *annotator, const SourceFile *file, int line) {
    const Graph *graph = &annotator->method->graph;
    for (int i = 0, previous = NONE; annotator->instructions && i < graph->insns.count; i++) {
        int block = graph->block_of[i], loop = graph->blocks.items[block].loop;
        if (graph->blocks.items[block].cold || annotator->shown[i] ||
            (file && !is_on_line(file, line, annotator->sites[i])))
            continue;
        const char *label =
            block == previous
                ? ""
                : arena_format(annotator->arena, "L%d%s%s", block, loop == NONE ? "" : " ",
                               loop == NONE
                                   ? ""
                                   : loop_part_name(annotator->method->machine_loops[loop].part));
        page_line(annotator->page, STYLE_FAINT, "          |     %-14s%s", label,
                  annotator->instructions[i]);
        annotator->shown[i] = true;
        previous = block;
    }
}

static void add_line(const Annotator *annotator, const SourceFile *file, const SourceLine *line,
                     int column) {
    Strings notes = {0};
    vec_each (remark, *annotator->remarks) {
        if (remark->margin && is_on_line(file, line->number, remark->site))
            strings_add_once(annotator->arena, &notes, remark->margin);
    }
    page_add(annotator->page, STYLE_FAINT, "    %5d | ", line->number);
    page_add(annotator->page, STYLE_PLAIN, "%-*s", column, line->text);
    page_line(annotator->page, STYLE_CYAN, "%s%s", notes.count ? "  <- " : "",
              strings_join(annotator->arena, &notes, "; "));
    add_instructions(annotator, file, line->number);
}

// The snapshot keeps runs of lines, one for each method, or one for methods that touch.
static void add_run(const Annotator *annotator, const SourceFile *file, const SourceLine *first,
                    const SourceLine *end) {
    bool is_used = false;
    int column = 0;
    for (const SourceLine *line = first; line < end; line++) {
        is_used |= has_site_on(annotator, file, line->number);
        column = MAX_OF(column, (int)MIN_OF(strlen(line->text), MAX_MARGIN_COLUMN));
    }
    if (!is_used) return;
    page_line(annotator->page, STYLE_BOLD, "  %s", file->path);
    for (const SourceLine *line = first; line < end; line++)
        add_line(annotator, file, line, column);
}

void text_source(Page *page, Arena *arena, const Snapshot *snapshot, const Method *method,
                 const Remarks *remarks, bool assembly) {
    const Insns *insns = &method->graph.insns;
    Annotator annotator = {page,
                           arena,
                           snapshot,
                           method,
                           remarks,
                           assembly ? listing_instructions(arena, method, page->view.syntax) : NULL,
                           NEW_ARRAY(arena, const Site *, insns->count),
                           NEW_ARRAY(arena, bool, insns->count)};
    for (int i = 0; assembly && i < insns->count; i++)
        annotator.sites[i] = site_in_user_code(method_site_of(method, &insns->items[i]));
    vec_each (file, snapshot->sources) {
        const SourceLine *first = file->lines.items, *end = first + file->lines.count;
        for (const SourceLine *line = first; line && line < end; line++) {
            if (line + 1 < end && line[1].number - 1 == line->number) continue;
            add_run(&annotator, file, first, line + 1);
            first = line + 1;
        }
    }
    if (!assembly) return;
    page_line(page, STYLE_BOLD, "  Instructions with no source line at hand");
    add_instructions(&annotator, NULL, 0);
}
