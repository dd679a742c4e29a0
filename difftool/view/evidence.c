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
    if (is_among_lines && after.count && old &&
        sources_line(sides[OLD].sources, old->lines.method, old->lines.first))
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

// The main loop, unless samples show that another part has the time, as when the trips are short.
static int part_to_show(const MatchedLoop *loop, bool is_measured) {
    int hottest = loop->facts->main;
    double most = 0;
    vec_each (part, loop->facts->parts) {
        if (!is_measured || loop->method->machine_loops[*part].part == PART_OUTER) continue;
        double heat = 0;
        loop_each_insn (insn, &loop->method->graph, *part) heat += insn->note.heat;
        if (heat > most) hottest = *part;
        most = MAX_OF(most, heat);
    }
    return hottest;
}

// The blocks that have a share of the method's samples worth seeing; without samples, all that run.
static Region hot_region(Arena *arena, const Method *method) {
    enum { LEAST_PERCENT = 2 };
    double *heats = NEW_ARRAY(arena, double, method->graph.blocks.count), total = 0;
    vec_each (insn, method->graph.insns) {
        heats[method_block_of(method, insn)] += insn->note.heat;
        total += insn->note.heat;
    }
    Region region = {method};
    for (int block = 0; block < method->graph.blocks.count; block++) {
        if (100 * heats[block] > LEAST_PERCENT * total) vec_push(arena, region.blocks, block);
    }
    return region.blocks.count ? region : region_of_method(arena, method);
}

static void show_code(Arena *arena, const Side *sides, const Anchor *anchor, Finding *finding) {
    const MatchedLoop *old = anchor->loops[OLD], *new = anchor->loops[NEW];
    bool is_measured = finding->observed.kind->is_measured;
    CodeRequest request = {.sources = {sides[OLD].sources, sides[NEW].sources}};
    int part = new ? part_to_show(new, is_measured) : NONE;
    if (new) {
        request.title = code_loop_title(arena, new->method, part);
        request.regions[NEW] = region_of_loop(new->method, part);
        request.focus = focus_in(&request.regions[NEW], anchor);
    }
    bool is_outside_loop = anchor->cost && !request.focus;
    // Where no loop can stand beside it, the old side's hot code shows what took less time.
    bool shows_hot_code = is_measured && !(old && new);
    if (shows_hot_code) {
        request.title = "the code that has the time";
        if (sides[OLD].method) request.regions[OLD] = hot_region(arena, sides[OLD].method);
        request.regions[NEW] = hot_region(arena, sides[NEW].method);
    } else if (is_outside_loop) {
        request.title = "the code around it";
        if (sides[OLD].method) request.regions[OLD] = region_of_method(arena, sides[OLD].method);
        request.regions[NEW] = region_of_method(arena, sides[NEW].method);
        request.loops = view_main_loops(arena, &sides[NEW], sides[OLD].method, sides[NEW].method);
        request.focus = anchor->cost->insn;
        request.only_near_focus = true;
    } else if (!new) {
        return;
    } else if (old) {
        int old_part = part_to_show(old, is_measured);
        request.title = arena_format(arena, "%s (before: %s)", request.title,
                                     code_loop_title(arena, old->method, old_part));
        request.regions[OLD] = region_of_loop(old->method, old_part);
        vec_push(arena, request.loops, (Pairing){{old_part, part}});
    }
    finding->view = code_diff(arena, &request);
    finding->view.is_one_loop = !is_outside_loop && !shows_hot_code;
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
        if (finding->observed.is_improvement || !inspection->sides[NEW].method) continue;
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
