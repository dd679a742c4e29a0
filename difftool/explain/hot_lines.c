#include "difftool/explain/hot_lines.h"

static int hottest_first(const void *left, const void *right) {
    const HotLine *a = left, *b = right;
    if (a->heat != b->heat) return a->heat < b->heat ? 1 : -1;
    return a->site->line - b->site->line;
}

// A method that was inlined at several sites has each of its lines once.
static void add_heat(Arena *arena, HotLines *lines, const Site *site, double heat) {
    vec_each (line, *lines) {
        if (line->site->line != site->line || !same(line->site->method, site->method)) continue;
        line->heat += heat;
        return;
    }
    vec_push(arena, *lines, (HotLine){site, heat});
}

HotLines hot_lines_of(Arena *arena, const Method *method) {
    HotLines lines = {0};
    if (!method->body->is_sampled && !method->missing) return lines;
    vec_each (insn, method->graph.insns) {
        if (insn->note.heat == 0) continue;
        const Site *site = site_in_user_code(method_likely_site_of(method, insn));
        if (site && site->line) add_heat(arena, &lines, site, insn->note.heat);
    }
    vec_sort(lines, hottest_first);
    return lines;
}

double heat_inlined_at(const Method *method, const Site *call, const char *callee) {
    double heat = 0;
    if (!method->body->is_sampled) return heat;
    vec_each (insn, method->graph.insns) {
        if (insn->note.heat == 0) continue;
        for (const Site *site = method_likely_site_of(method, insn); site; site = site->caller) {
            if (site->caller == call && same(site->method, callee)) heat += insn->note.heat;
        }
    }
    return heat;
}

double heat_worth_showing(const Method *method) { return method_heat(method, NULL) / 50; }
