// A finding in a loop is shown with that loop, as it was and as it is. Any other is shown with its
// own line, and the instructions that lead up to its call, allocation or lock.
#include "difftool/view/view.h"

#include "difftool/view/code_columns.h"
#include "difftool/view/line_diff.h"

enum {
    MAX_SOURCE_LINES = 12,
    // Showing a finding's code takes time in proportion to the whole method.
    MAX_INSTRUCTIONS_VISITED = 100000,
};

// With a `marked` line, they are the new side's, and are numbered.
static KeyedLines source_lines(Arena *arena, const Sources *sources, LineRange range, int marked) {
    KeyedLines lines = {0};
    for (int number = range.first; number <= range.last; number++) {
        const char *text = sources_line(sources, range.method, number);
        if (!text || strchr(text, '\n')) continue;
        DiffLine line = {.number = marked ? number : 0, .marked = number == marked, .text = text};
        vec_push(arena, lines, (KeyedLine){skip_blanks(text), line});
    }
    return lines;
}

static DiffLines quote_source(Arena *arena, const Side *sides, const Anchor *anchor, int line) {
    const MatchedLoop *old = anchor->loops[OLD], *loop = anchor->loops[NEW];
    // A site in an inlined callee is in the loop's code, but not among its lines.
    bool is_among_lines = loop && same(loop->lines.method, anchor->method) &&
                          line >= loop->lines.first && line <= loop->lines.last;
    LineRange range = is_among_lines ? loop->lines : (LineRange){anchor->method, line, line};
    KeyedLines after = source_lines(arena, sides[NEW].sources, range, line), before = after;
    if (is_among_lines && after.count && old && old->statements.count)
        before = source_lines(arena, sides[OLD].sources, old->lines, 0);
    DiffLines lines = line_diff(arena, &before, &after);
    if (lines.count <= MAX_SOURCE_LINES) return lines;
    return line_diff_fold(arena, &lines, 1, MAX_SOURCE_LINES / 2);
}

// The branch of the check, or the call, allocation or lock, as it stands in the main loop. A cost's
// own instruction may be the copy in the pre loop.
static const Insn *focus_in(const Region *main_loop, const Anchor *anchor) {
    const Method *method = main_loop->method;
    const Insn *copy = anchor->cost ? anchor->cost->insn : NULL;
    vec_each (block, main_loop->blocks) {
        block_each_insn (insn, &method->graph, *block) {
            if (!copy || insn->note.site != copy->note.site) continue;
            if (insn->role == copy->role && insn->op == copy->op) return insn;
        }
        const MachineLoop *part = &method->machine_loops[method->graph.blocks.items[*block].loop];
        for (int i = 0; anchor->is_check && i < part->checks.count; i++) {
            if (part->checks.items[i] == anchor->site) return part->first_branches.items[i];
        }
    }
    return NULL;
}

static void show_code(Arena *arena, const Side *sides, const Anchor *anchor, Finding *finding) {
    const MatchedLoop *old = anchor->loops[OLD], *new = anchor->loops[NEW];
    CodeRequest request = {.sources = {sides[OLD].sources, sides[NEW].sources}};
    if (new) {
        request.regions[NEW] = region_of_loop(new->method, new->facts->main);
        request.focus = focus_in(&request.regions[NEW], anchor);
    }
    if (anchor->cost && !request.focus) {
        request.title = "the code around it";
        if (sides[OLD].method) request.regions[OLD] = region_of_method(arena, sides[OLD].method);
        request.regions[NEW] = region_of_method(arena, sides[NEW].method);
        request.loops = view_main_loops(arena, &sides[NEW], sides[OLD].method, sides[NEW].method);
        request.focus = anchor->cost->insn;
        request.only_near_focus = true;
    } else if (old && new) {
        request.title = arena_format(arena, "%s (before: %s)",
                                     code_loop_title(arena, new->method, new->facts->main),
                                     code_loop_title(arena, old->method, old->facts->main));
        request.regions[OLD] = region_of_loop(old->method, old->facts->main);
        vec_push(arena, request.loops, (Pairing){{old->facts->main, new->facts->main}});
    } else if (new) {
        request.title = code_loop_title(arena, new->method, new->facts->main);
    } else {
        return;
    }
    finding->view = code_diff(arena, &request);
    finding->view.is_one_loop = !request.only_near_focus;
    vec_push(arena, finding->code, (DiffLine){.kind = LINE_TITLE, .text = request.title});
    code_add_diff_lines(arena, &finding->view, FOLD_BRIEF, &finding->code);
}

void view_findings(const Inspection *inspection) {
    Arena *arena = inspection->arena;
    int visited = 0;
    for (int i = 0; i < inspection->anchors.count; i++) {
        const Anchor *anchor = &inspection->anchors.items[i];
        Finding *finding = &inspection->report->findings.items[i];
        if (anchor->site || anchor->loops[NEW])
            finding->source = quote_source(arena, inspection->sides, anchor, finding->line);
        if (finding->observed.is_improvement) continue;
        if (visited >= MAX_INSTRUCTIONS_VISITED) {
            strings_add_once(
                arena, &inspection->report->notes,
                "only its first findings are shown with their code; --asm shows all of it");
            continue;
        }
        visited += inspection->sides[NEW].method->graph.insns.count;
        show_code(arena, inspection->sides, anchor, finding);
    }
}
