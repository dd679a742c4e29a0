// The source of a method and of what it inlines, with the JIT's decisions in the margin, and on
// request the instructions that came from each line under it. A sampled method has the share of
// the time before each, and its hottest code after the source.
#include "difftool/report/text/text.h"

#include "difftool/explain/hot_lines.h"
#include "difftool/report/listing.h"
#include "difftool/view/view.h"

#include <stdlib.h>

// A longer line pushes its own margin out, and not every other line's.
enum { MAX_MARGIN_COLUMN = 72 };

typedef struct {
    Page *page;
    Arena *arena;
    const Method *method;
    const Remarks *remarks;
    HotLines hot_lines;
    double least_heat;
    // By instruction, and NULL unless the instructions were asked for.
    const char **instructions;
    const Site **sites; // in the programmer's code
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

static bool has_site_on(const Body *body, const SourceFile *file, int line) {
    size_t position = 0;
    for (const Site *site; (site = map_next(&body->sites, &position));) {
        if (is_on_line(file, line, site)) return true;
    }
    return false;
}

// The hot instructions of a line; without a file, all that no line has taken. A line's instructions
// are spread over the pre, main and post loops, so each run of them says where it is: "L7 main".
static void add_instructions(const Annotator *annotator, const SourceFile *file, int line) {
    const Method *method = annotator->method;
    int previous_block = NONE;
    for (int i = 0; i < method->graph.insns.count; i++) {
        int index = method->graph.block_of[i];
        const Block *block = &method->graph.blocks.items[index];
        double heat = method->body->is_sampled ? method->graph.insns.items[i].note.heat : 0;
        if ((block->cold && heat == 0) || annotator->shown[i]) continue;
        if (file && !is_on_line(file, line, annotator->sites[i])) continue;
        const char *label = "";
        if (index != previous_block) {
            bool in_loop = block->loop != NONE;
            const char *part =
                in_loop ? loop_part_name(method->machine_loops[block->loop].part) : "";
            label = arena_format(annotator->arena, "L%d %s", index, part);
        }
        if (method->body->is_sampled) text_share(annotator->page, heat);
        page_line(annotator->page, STYLE_FAINT, "          |     %-14s%s", label,
                  annotator->instructions[i]);
        annotator->shown[i] = true;
        previous_block = index;
    }
}

static double line_heat(const Annotator *annotator, const SourceFile *file, int line) {
    double heat = 0;
    vec_each (hot, annotator->hot_lines) {
        if (is_on_line(file, line, hot->site)) heat += hot->heat;
    }
    return heat;
}

// Of a sampled method only the lines around those that took time are shown, unless each line is to
// have its instructions.
static bool is_worth_showing(const Annotator *annotator, const SourceFile *file, int line) {
    enum { CONTEXT_LINES = 4 };
    if (!annotator->method->body->is_sampled || annotator->instructions) return true;
    vec_each (hot, annotator->hot_lines) {
        if (hot->heat < annotator->least_heat) break;
        bool is_near = abs(hot->site->line - line) <= CONTEXT_LINES;
        if (is_near && is_on_line(file, hot->site->line, hot->site)) return true;
    }
    return false;
}

// The consecutive lines from `first` up to `end`, if the compiled code has anything of them.
static void add_excerpt(const Annotator *annotator, const SourceFile *file, const SourceLine *first,
                        const SourceLine *end) {
    Page *page = annotator->page;
    Arena *arena = annotator->arena;
    bool is_used = false;
    int column = 0;
    for (const SourceLine *line = first; line < end; line++) {
        is_used |= has_site_on(annotator->method->body, file, line->number);
        column = MAX_OF(column, (int)MIN_OF(strlen(line->text), MAX_MARGIN_COLUMN));
    }
    if (!is_used) return;

    page_line(page, STYLE_BOLD, "  %s", file->path);
    for (const SourceLine *line = first; line < end; line++) {
        Strings notes = {0};
        vec_each (remark, *annotator->remarks) {
            if (remark->margin && is_on_line(file, line->number, remark->site))
                strings_add_once(arena, &notes, remark->margin);
        }
        if (annotator->method->body->is_sampled)
            text_share(page, line_heat(annotator, file, line->number));
        page_add(page, STYLE_FAINT, "    %5d | ", line->number);
        page_add(page, STYLE_PLAIN, "%-*s", column, line->text);
        if (notes.count) page_add(page, STYLE_CYAN, "  <- %s", strings_join(arena, &notes, "; "));
        page_end_line(page);
        if (annotator->instructions) add_instructions(annotator, file, line->number);
    }
}

void text_source(Page *page, Arena *arena, const Sources *sources, const Method *method,
                 const Remarks *remarks, bool assembly) {
    Annotator annotator = {
        page, arena, method, remarks, hot_lines_of(arena, method), heat_worth_showing(method)};
    if (assembly) {
        const Insns *insns = &method->graph.insns;
        annotator.instructions = listing_instructions(arena, method, page->display.syntax);
        annotator.shown = NEW_ARRAY(arena, bool, insns->count);
        annotator.sites = NEW_ARRAY(arena, const Site *, insns->count);
        for (int i = 0; i < insns->count; i++)
            annotator.sites[i] = site_in_user_code(method_likely_site_of(method, &insns->items[i]));
    }

    // A snapshot keeps only the lines of methods that have code, so a gap ends an excerpt.
    vec_each (file, *sources) {
        const SourceLine *first = file->lines.items;
        vec_each (line, file->lines) {
            bool goes_on = line != &vec_last(file->lines) && line[1].number - 1 == line->number;
            if (!is_worth_showing(&annotator, file, line->number)) {
                add_excerpt(&annotator, file, first, line);
            } else if (goes_on) {
                continue;
            } else {
                add_excerpt(&annotator, file, first, line + 1);
            }
            first = line + 1;
        }
    }
    if (assembly) {
        page_line(page, STYLE_BOLD, "  Other instructions");
        add_instructions(&annotator, NULL, 0);
    }
    if (!method->body->is_sampled) return;
    page_line(page, STYLE_BOLD, "  Hottest code");
    MethodReport alone = view_alone(arena, sources, method);
    vec_each (view, alone.bodies)
        text_code(page, view, assembly ? FOLD_WHOLE : FOLD_BRIEF, &(Legend){0});
}
