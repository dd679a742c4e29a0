// Turns what a rule found into a finding: its place in the new source, the lines around that, and
// the instructions that show it.
#include "difftool/compare/comparison.h"

#include "difftool/view/code_columns.h"
#include "difftool/view/detail.h"
#include "difftool/view/line_diff.h"
#include "normalizer/names.h"

enum { MAX_SOURCE_LINES = 12 };

const LoopView *side_loop(const Side *side, int loop) {
    return loop == NONE ? NULL : &side->loops.items[loop];
}

const char *loop_title(const Way *way, const LoopView *loop, const LoopView *counterpart) {
    const LoopView *new = way->improving &&counterpart ? counterpart : loop;
    const Site *site = new->loop->site, *own = site_in_user_code(site);
    if (!own || !own->line)
        return arena_format(way->arena, "loop %d", (int)(new->loop - new->method->loops.items) + 1);
    if (loop_is_inside_jdk(new->loop) && new->lines.first == new->lines.last)
        return arena_format(way->arena, "the loop in %s, called at line %d,",
                            callee_title(way->arena, site->method, new->method->body), own->line);
    return arena_format(way->arena, "the loop at line %d", own->line);
}

const char *loop_subject(const Way *way, const LoopView *loop, const LoopView *counterpart) {
    const LoopView *new = way->improving &&counterpart ? counterpart : loop;
    const Site *site = new->loop->site;
    return site ? arena_format(way->arena, "%s@%d", site->method, site->bci)
                : arena_format(way->arena, "loop %d",
                               (int)(new->loop - new->method->loops.items) + 1);
}

static bool is_statement(const char *text) {
    return text && strpbrk(text, "=(+") && !starts_with(text, "//");
}

// The first statement that was edited, or else the first in the body.
static int line_to_blame(const LoopView *new, const LoopView *old) {
    int first = 0;
    for (int i = 1; i < new->statements.count &&new->lines.first + i <= new->lines.last; i++) {
        if (!is_statement(new->statements.items[i])) continue;
        if (old && old->statements.count &&
            !strings_contain(&old->statements, new->statements.items[i]))
            return new->lines.first + i;
        if (!first) first = new->lines.first + i;
    }
    bool heading_edited = old && old->statements.count && new->statements.count &&
                          !same(old->statements.items[0], new->statements.items[0]);
    return first && !heading_edited ? first
                                    : MAX_OF(site_user_line(new->loop->site), new->lines.first);
}

static KeyedLines source_lines(Arena *arena, const Snapshot *snapshot, LineRange range, int marked,
                               bool numbered) {
    KeyedLines lines = {0};
    for (int line = range.first; line <= range.last; line++) {
        const char *text = sources_line(&snapshot->sources, range.method, line);
        if (text && !strchr(text, '\n'))
            vec_push(arena, lines,
                     (KeyedLine){
                         skip_blanks(text),
                         {.number = numbered ? line : 0, .marked = line == marked, .text = text}});
    }
    return lines;
}

static DiffLines quote_source(const Comparison *comparison, const char *method, int line,
                              const LoopView *new, const LoopView *old) {
    Arena *arena = comparison->arena;
    bool in_loop =
        new &&same(new->lines.method, method) && new->lines.first <= line &&line <= new->lines.last;
    KeyedLines after =
        source_lines(arena, comparison->sides[NEW].snapshot,
                     in_loop ? new->lines : (LineRange){method, line, line}, line, true);
    KeyedLines before =
        in_loop && old && old->statements.count && after.count
            ? source_lines(arena, comparison->sides[OLD].snapshot, old->lines, 0, false)
            : after;
    DiffLines lines = line_diff(arena, &before, &after);
    return lines.count > MAX_SOURCE_LINES ? line_diff_fold(arena, &lines, 1, MAX_SOURCE_LINES / 2)
                                          : lines;
}

static void locate(const Way *way, const Loss *loss, const LoopView *new, const LoopView *old,
                   Finding *finding) {
    const Side *side = &way->comparison->sides[NEW];
    const Site *site = way->improving ? NULL : site_in_user_code(loss->site);
    const char *method = side->method->body->name;
    if (site && site->line) {
        method = site->method;
        finding->line = site->line;
    } else if (new &&new->lines.first) {
        method = new->lines.method;
        finding->line = line_to_blame(new, old);
    } else {
        finding->line = source_first_line(side->method->body);
    }
    finding->file = sources_path(way->arena, &side->snapshot->sources, method);
    if (site || new)
        finding->source = quote_source(way->comparison, method, finding->line, new, old);
}

// The branch of the check, or the call, allocation or lock, as it stands in the region.
static const Insn *focus_in(const Region *region, const Loss *loss) {
    vec_each (block, region->blocks) {
        block_each_insn (insn, &region->method->graph, *block) {
            if (loss->cost && insn->role == loss->cost->insn->role &&
                insn->op == loss->cost->insn->op && insn->note.site == loss->cost->insn->note.site)
                return insn;
        }
        const MachineLoop *part =
            loss->rule == RULE_NEW_BOUNDS_CHECK
                ? &region->method->machine_loops[region->method->graph.blocks.items[*block].loop]
                : NULL;
        for (int i = 0; part && i < part->checks.count; i++) {
            if (part->checks.items[i] == loss->site) return part->first_branches.items[i];
        }
    }
    return NULL;
}

static const char *describe_main(Arena *arena, const LoopView *view) {
    return code_loop_title(arena, view->method, view->loop->main);
}

static void request_loop(Arena *arena, const LoopView *new, const LoopView *old,
                         CodeRequest *request) {
    request->title = describe_main(arena, new);
    if (!old) return;
    request->title =
        arena_format(arena, "%s (before: %s)", request->title, describe_main(arena, old));
    request->regions[OLD] = region_of_loop(old->method, old->loop->main);
    vec_push(arena, request->loops, (Pairing){{old->loop->main, new->loop->main}});
}

static void request_surroundings(const Comparison *comparison, const Insn *focus,
                                 CodeRequest *request) {
    const Method *old = comparison->sides[OLD].method, *new = comparison->sides[NEW].method;
    request->title = "the code around it";
    if (old) request->regions[OLD] = region_of_method(comparison->arena, old);
    request->regions[NEW] = region_of_method(comparison->arena, new);
    request->loops = detail_main_loops(comparison, old, new);
    request->focus = focus;
    request->only_near_focus = true;
}

static void show_code(const Way *way, const Loss *loss, const LoopView *new, const LoopView *old,
                      Finding *finding) {
    const Side *sides = way->comparison->sides;
    CodeRequest request = {.snapshots = {sides[OLD].snapshot, sides[NEW].snapshot}};
    if (new) {
        request.regions[NEW] = region_of_loop(new->method, new->loop->main);
        request.focus = focus_in(&request.regions[NEW], loss);
    }
    if (new && (request.focus || !loss->cost)) {
        request_loop(way->arena, new, old, &request);
    } else if (loss->cost) {
        request_surroundings(way->comparison, loss->cost->insn, &request);
    } else {
        return;
    }
    finding->view = code_diff(way->arena, &request);
    finding->view.is_one_loop = !request.only_near_focus;
    vec_push(way->arena, finding->code, (DiffLine){.kind = LINE_TITLE, .text = request.title});
    code_add_diff_lines(way->arena, &finding->view, FOLD_BRIEF, &finding->code);
}

// Showing a finding's code takes time in proportion to the whole method.
static bool can_show_more_code(Comparison *comparison) {
    enum { MAX_INSTRUCTIONS_VISITED = 100000 };
    if (comparison->instructions_visited >= MAX_INSTRUCTIONS_VISITED) {
        strings_add_once(
            comparison->arena, &comparison->report->notes,
            "only its first findings are shown with their code; --asm shows all of it");
        return false;
    }
    comparison->instructions_visited += comparison->sides[NEW].method->graph.insns.count;
    return true;
}

Finding *way_report(const Way *way, Loss loss) {
    Comparison *comparison = way->comparison;
    Severity severity = comparison->policy->severities[loss.rule];
    Finding finding = {.rule = loss.rule,
                       .severity = way->improving ? SEVERITY_IMPROVEMENT : severity,
                       .subject = loss.subject,
                       .message = loss.message,
                       .caused_by = NO_CAUSE};
    if (!loss.counterpart && loss.loop) loss.counterpart = loss.loop->partner;
    const LoopView *new = way->improving ? loss.counterpart : loss.loop,
                   *old = way->improving ? loss.loop : loss.counterpart;
    locate(way, &loss, new, old, &finding);
    const char *key =
        arena_format(way->arena, "%d %d %s", finding.rule, finding.line, finding.message);
    if (severity == SEVERITY_OFF || map_get(&comparison->reported, key)) return NULL;
    map_put(way->arena, &comparison->reported, key, comparison);
    if (!way->improving && can_show_more_code(comparison))
        show_code(way, &loss, new, old, &finding);
    vec_push(way->arena, comparison->report->findings, finding);
    vec_push(way->arena, comparison->origins, (Origin){new, loss.cost});
    return &vec_last(comparison->report->findings);
}

void finding_add_cause(const Way *way, Finding *finding, const char *format, ...) {
    if (!finding || way->improving) return;
    va_list arguments;
    va_start(arguments, format);
    strings_add_once(way->arena, &finding->causes, arena_vformat(way->arena, format, arguments));
    va_end(arguments);
}
