// A finding in a loop is shown with that loop, as it was and as it is. Any other is shown with its
// own line, and the instructions that lead up to its call, allocation or lock. An improvement is
// shown in the same way, around what the old side had. Whatever has an old side shows some of it.
#include "difftool/view/view.h"

#include "difftool/explain/hot_lines.h"
#include "difftool/view/code_columns.h"
#include "difftool/view/line_diff.h"
#include "normalizer/names.h"

#include <stdlib.h>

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

static void add_heat(Arena *arena, const Method *method, const char *owner, DiffLines *lines) {
    if (!method) return;
    HotLines hot_lines = hot_lines_of(arena, method);
    vec_each (line, *lines) {
        vec_each (hot, hot_lines) {
            if (line->number && hot->site->line == line->number && same(hot->site->method, owner))
                line->heat += (float)hot->heat;
        }
    }
}

static DiffLines quote_source(Arena *arena, const Side *sides, const Anchor *anchor,
                              const Finding *finding) {
    int line = finding->line;
    const MatchedLoop *old = anchor->loops[OLD], *loop = anchor->loops[NEW];
    // A site in an inlined callee is in the loop's code, but not among its lines.
    bool is_among_lines = loop && same(loop->lines.method, anchor->method) &&
                          line >= loop->lines.first && line <= loop->lines.last;
    LineRange range = is_among_lines ? loop->lines : (LineRange){anchor->method, line, line};
    KeyedLines after = source_lines(arena, sides[NEW].sources, range, line), before = after;
    if (is_among_lines && after.count && old &&
        sources_line(sides[OLD].sources, old->lines.method, old->lines.first))
        before = source_lines(arena, sides[OLD].sources, old->lines, 0);
    const Site *former = finding->observed.is_improvement ? site_in_user_code(anchor->site) : NULL;
    if (former && !is_among_lines && after.count && same(former->method, anchor->method)) {
        LineRange was = {former->method, former->line, former->line};
        if (sources_line(sides[OLD].sources, was.method, was.first))
            before = source_lines(arena, sides[OLD].sources, was, 0);
    }
    DiffLines lines = line_diff(arena, &before, &after);
    add_heat(arena, sides[NEW].method, anchor->method, &lines);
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

// What the old side ran in place of a new loop, or the new side in place of an old one: the loop
// around it, if both sides have that, or else all of the method that runs.
static Region region_in_place_of(Arena *arena, const Side *sides, SideIndex side,
                                 const MatchedLoop *loop) {
    const MatchedLoop *like = loop->piece_of;
    for (; !like && loop; loop = side_loop(&sides[!side], loop->parent)) like = loop->partner;
    if (like) return region_of_loop(like->method, like->facts->main);
    return sides[side].method ? region_of_method(arena, sides[side].method) : (Region){0};
}

// The first instruction that runs of those that came from the site, or from what it inlines.
static const Insn *first_insn_under(const Method *method, const Site *site) {
    int depth = site_depth(site);
    vec_each (insn, method->graph.insns) {
        if (method->graph.blocks.items[method_block_of(method, insn)].cold) continue;
        if (site_at_depth(insn->note.site, depth) == site) return insn;
    }
    return NULL;
}

// An allocation or a lock is known by its slow path, which stands far from the code that runs. The
// branch that leads there stands in the middle of it.
static const Insn *branch_towards(const Method *method, const Insn *insn) {
    if (insn->role != ROLE_ALLOCATE && insn->role != ROLE_LOCK) return insn;
    const Graph *graph = &method->graph;
    int slow = method_block_of(method, insn);
    const Insn *branch = insn;
    vec_each (before, graph->blocks.items[slow].predecessors) {
        bool is_choice = graph->blocks.items[*before].successors.count > 1;
        if (is_choice && method->runs[*before] > 2 * method->runs[slow])
            branch = graph_last_insn(graph, *before);
    }
    return branch;
}

// The instruction that a finding with no loop to show is about, or NULL.
static const Insn *focus_of(const Method *method, const Anchor *anchor) {
    if (anchor->cost) return branch_towards(method, anchor->cost->insn);
    return anchor->site ? first_insn_under(method, anchor->site) : NULL;
}

// Of the sites at which `method` inlines what `call` calls, the likeliest to be the same; or NULL.
// An interface's method is inlined under the name of its implementation.
static const Site *site_that_inlines(const Method *method, const Cost *call) {
    const Site *nearest = NULL;
    int64_t least = INT64_MAX;
    vec_each (insn, method->graph.insns) {
        for (const Site *frame = insn->note.site; frame && frame->caller; frame = frame->caller) {
            const Site *site = frame->caller;
            if (!same(site->method, call->site->method)) continue;
            if (!same(name_method_part(frame->method), name_method_part(call->subject))) continue;
            int64_t distance = llabs((int64_t)site->bci - call->site->bci);
            if (distance < least) nearest = site;
            least = MIN_OF(least, distance);
        }
    }
    return nearest;
}

// The blocks in which `method` does by itself what the other side leaves to a call. May be none.
static Region region_inlined(Arena *arena, const Method *method, const Cost *call) {
    Region region = {method};
    if (!method || !call || !call->site || call->insn->role != ROLE_JAVA_CALL) return region;
    const Site *site = site_that_inlines(method, call);
    int depth = site_depth(site);
    for (int block = 0; site && block < method->graph.blocks.count; block++) {
        bool is_under = false;
        block_each_insn (insn, &method->graph, block)
            is_under |= insn->note.site != site && site_at_depth(insn->note.site, depth) == site;
        if (is_under && !method->graph.blocks.items[block].cold)
            vec_push(arena, region.blocks, block);
    }
    return region;
}

// Returns false if the finding has no instruction to point at.
static bool request_surroundings(Arena *arena, const Side *sides, SideIndex worse,
                                 const Anchor *anchor, CodeRequest *request) {
    // A loop may be that of a callee, which only one side inlines.
    const Method *method =
        anchor->loops[worse] ? anchor->loops[worse]->method : sides[worse].method;
    request->focus = focus_of(method, anchor);
    if (!request->focus) return false;
    Region inlined = region_inlined(arena, sides[!worse].method, anchor->cost);
    if (inlined.blocks.count) {
        request->title = "the call, and the code that stands for it when it is inlined";
        request->regions[!worse] = inlined;
        request->regions[worse] = (Region){method};
        vec_push(arena, request->regions[worse].blocks, method_block_of(method, request->focus));
        return true;
    }
    request->title = "the code around it";
    const Method *shown[SIDES] = {sides[OLD].method, sides[NEW].method};
    shown[worse] = method;
    if (shown[OLD]) request->regions[OLD] = region_of_method(arena, shown[OLD]);
    request->regions[NEW] = region_of_method(arena, shown[NEW]);
    request->loops = view_main_loops(arena, &sides[NEW], shown[OLD], shown[NEW]);
    request->only_near_focus = true;
    return true;
}

static void show_code(Arena *arena, const Side *sides, const Anchor *anchor, Finding *finding) {
    const MatchedLoop *const *loops = anchor->loops;
    SideIndex worse = finding->observed.is_improvement ? OLD : NEW;
    bool is_measured = finding->observed.kind->is_measured;
    CodeRequest request = {.sources = {sides[OLD].sources, sides[NEW].sources}};
    int parts[SIDES] = {NONE, NONE};
    const char *titles[SIDES] = {0};
    for (SideIndex side = OLD; side < SIDES; side++) {
        if (!loops[side]) continue;
        parts[side] = part_to_show(loops[side], is_measured);
        titles[side] = code_loop_title(arena, loops[side]->method, parts[side]);
        request.regions[side] = region_of_loop(loops[side]->method, parts[side]);
    }
    if (loops[worse]) request.focus = focus_in(&request.regions[worse], anchor);
    bool has_both_loops = loops[OLD] && loops[NEW];
    bool is_outside_loop = !loops[worse] || (anchor->cost && !request.focus);
    bool is_one_loop = false;

    if (is_measured && !has_both_loops) {
        // Where no loop can stand beside it, the old side's hot code shows what took less time.
        request.title = "the code that has the time";
        if (sides[OLD].method) request.regions[OLD] = hot_region(arena, sides[OLD].method);
        request.regions[NEW] = hot_region(arena, sides[NEW].method);
    } else if (is_outside_loop) {
        if (!request_surroundings(arena, sides, worse, anchor, &request)) return;
    } else if (has_both_loops) {
        request.title = titles[NEW];
        if (!same(titles[NEW], titles[OLD]))
            request.title = arena_format(arena, "%s (before: %s)", titles[NEW], titles[OLD]);
        vec_push(arena, request.loops, (Pairing){{parts[OLD], parts[NEW]}});
        is_one_loop = true;
    } else {
        request.regions[!worse] = region_in_place_of(arena, sides, !worse, loops[worse]);
        is_one_loop = !request.regions[!worse].blocks.count;
        request.title = titles[worse];
        if (!is_one_loop)
            request.title = arena_format(arena, "%s (%s: no such loop)", titles[worse],
                                         worse == NEW ? "before" : "now");
    }
    if (!request.regions[NEW].method) return;
    finding->view = code_diff(arena, &request);
    finding->view.is_one_loop = is_one_loop;
    vec_push(arena, finding->code, (DiffLine){.kind = LINE_TITLE, .text = request.title});
    code_add_diff_lines(arena, &finding->view, FOLD_BRIEF, &finding->code);
}

// Returns false if some findings were left without their code, because `visited` reached its limit.
static bool view_some(const Inspection *inspection, bool improvements, int *visited) {
    Arena *arena = inspection->arena;
    const Method *method = inspection->sides[NEW].method;
    bool has_shown_all = true;
    for (int i = 0; i < inspection->anchors.count; i++) {
        const Anchor *anchor = &inspection->anchors.items[i];
        Finding *finding = &inspection->report->findings.items[i];
        if (finding->observed.is_improvement != improvements) continue;
        if (anchor->site || anchor->loops[NEW])
            finding->source = quote_source(arena, inspection->sides, anchor, finding);
        if (!method) continue;
        has_shown_all = *visited < MAX_INSTRUCTIONS_VISITED;
        if (!has_shown_all) continue;
        *visited += method->graph.insns.count;
        show_code(arena, inspection->sides, anchor, finding);
    }
    return has_shown_all;
}

void view_findings(const Inspection *inspection) {
    int visited = 0;
    if (!view_some(inspection, false, &visited))
        strings_add_once(
            inspection->arena, &inspection->report->notes,
            "only its first findings are shown with their code; --asm shows all of it");
    view_some(inspection, true, &visited);
}
