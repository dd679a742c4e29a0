// A body that lost code by accident may have lost anything, so it is never judged. A profiler's
// regions are the code that matters, and the code of another compiler is whole. Those are judged,
// but they do not show the slow paths by which allocations and locks are known.
#include "difftool/compare/excerpts.h"

static const Method *first_damaged(const Side *side) {
    vec_each (method, side->bodies) {
        if ((*method)->missing && !(*method)->is_hot_regions) return *method;
    }
    return NULL;
}

static bool lacks_slow_paths(const Comparison *comparison) {
    return !method_shows_slow_paths(comparison->sides[OLD].method) ||
           !method_shows_slow_paths(comparison->sides[NEW].method);
}

// The JVM does not put two compilations at one address, and so the rest is the same too.
static bool are_one_compilation(const Side *before, const Side *after) {
    for (int i = 0; i < MIN_OF(before->bodies.count, after->bodies.count); i++) {
        const Body *a = before->bodies.items[i]->body, *b = after->bodies.items[i]->body;
        if (a->address != b->address || a->compile_id != b->compile_id ||
            body_size(a) != body_size(b))
            return false;
    }
    return true;
}

static const char *loops_shown(Arena *arena, const Side *side) {
    Strings loops = {0};
    vec_each (loop, side->method->loops) {
        const char *kind = loop->vector_bits
                               ? arena_format(arena, "a %d-bit vector loop", loop->vector_bits)
                               : "a scalar loop";
        int line = site_user_line(loop->site);
        strings_add_once(arena, &loops,
                         line ? arena_format(arena, "%s at line %d", kind, line) : kind);
    }
    return loops.count ? strings_join(arena, &loops, ", ") : "no whole loop";
}

const char *excerpts_obstacle(const Comparison *comparison, bool are_identical) {
    Arena *arena = comparison->arena;
    const Side *before = &comparison->sides[OLD], *after = &comparison->sides[NEW];
    const Side *side = first_damaged(after) ? after : before;
    const Method *damaged = first_damaged(side);
    if (!damaged || (before->method && are_identical && are_one_compilation(before, after)))
        return NULL;
    const char *known = "";
    if (before->method && are_identical) known = " What is shown is the same on both sides.";
    if (before->method && !are_identical)
        known = arena_format(arena, " The old side shows %s; the new side shows %s.",
                             loops_shown(arena, before), loops_shown(arena, after));
    return arena_format(arena,
                        "%s: could not tell whether %s got worse, because %s.%s Dump the whole "
                        "method again, or use `jitgate capture`.",
                        side->snapshot->origin, damaged->body->name, damaged->missing, known);
}

const Policy *excerpts_policy(Comparison *comparison) {
    if (!lacks_slow_paths(comparison)) return comparison->policy;
    Policy *policy = arena_copy(comparison->arena, comparison->policy, sizeof *policy);
    policy->severities[RULE_NEW_ALLOCATION] = policy->severities[RULE_NEW_LOCK] = SEVERITY_OFF;
    if (comparison->sides[OLD].method->missing || comparison->sides[NEW].method->missing)
        policy->severities[RULE_CODE_GROWTH] = SEVERITY_OFF;
    return policy;
}

// A comment may outlive an allocation that was removed, so this is a suspicion and not a finding.
static int count_suspects(Arena *arena, const Method *method) {
    Sites sites = {0};
    int atomics = 0;
    vec_each (insn, method->graph.insns) {
        if (method->graph.blocks.items[method_block_of(method, insn)].cold) continue;
        atomics |= insn->op == OP_ATOMIC;
        if (is_one_of(insn->note.bytecode, "new newarray anewarray multianewarray monitorenter"))
            sites_add_once(arena, &sites, insn->note.site);
    }
    return sites.count + atomics;
}

// C2 prefetches only the memory that it is about to allocate.
static int count_prefetches(const Method *method) {
    int count = 0;
    vec_each (insn, method->graph.insns) count += insn->computes_address && !insn->writes_first;
    return count;
}

// A bare paste shows neither what was inlined nor whether the method was edited.
static bool may_hide_lost_inlining(const Method *before, const Method *after) {
    bool knows_sizes = before->body->bytecode_size && after->body->bytecode_size;
    return !knows_sizes && !before->has_line_detail && after->calls.count > before->calls.count;
}

const char *excerpts_doubt(const Comparison *comparison) {
    Arena *arena = comparison->arena;
    const Method *before = comparison->sides[OLD].method, *after = comparison->sides[NEW].method;
    if (same(after->body->compiler, "stub")) return NULL;
    vec_each (finding, comparison->report->findings) {
        if (finding->severity == SEVERITY_REGRESSION) return NULL;
    }
    const char *reason = NULL;
    if (!after->has_line_detail && after->loops.count && !method_shows_slow_paths(after))
        reason = "bounds checks cannot be seen in it without -XX:+DebugNonSafepoints";
    vec_each (view, comparison->sides[OLD].loops) {
        if (after->missing && view->loop->vector_bits && loop_is_orphan(view) && !view->in_callee)
            reason = "its vectorized loop has no counterpart in what is shown";
    }
    if (lacks_slow_paths(comparison) &&
        (count_suspects(arena, after) > count_suspects(arena, before) ||
         count_prefetches(after) > count_prefetches(before)))
        reason = "it may allocate or lock in more places than it did";
    if (may_hide_lost_inlining(before, after))
        reason = "it makes more calls, and the old code does not say what it had inlined";
    if (!reason) return NULL;
    return arena_format(
        arena,
        "%s: could not tell whether %s got worse, because %s. Use `jitgate capture` on both sides.",
        comparison->sides[NEW].snapshot->origin, after->body->name, reason);
}

// The samples of a call are its block's, since they land on the instructions after it.
static double heat_of(const Method *method, const Origin *origin) {
    if (origin->loop) return method_heat(origin->loop->method, origin->loop->loop);
    const Insns *insns = &method->graph.insns;
    const Insn *call = origin->cost ? origin->cost->insn : NULL;
    if (!call || (uintptr_t)call - (uintptr_t)insns->items >= (size_t)insns->count * sizeof *call)
        return method_heat(method, NULL);
    double heat = 0;
    block_each_insn (insn, &method->graph, method_block_of(method, call)) heat += insn->note.heat;
    return heat;
}

void excerpts_annotate(Comparison *comparison) {
    Arena *arena = comparison->arena;
    MethodReport *report = comparison->report;
    for (const Side *side = comparison->sides; side < comparison->sides + SIDES; side++) {
        const Method *method = side->method;
        if (!method || method_shows_slow_paths(method)) continue;
        const char *note = "only the hottest regions were compared, and bounds checks are inferred";
        if (!method->is_hot_regions)
            note = method->missing
                       ? arena_format(arena, "only what is shown was compared: %s", method->missing)
                       : arena_format(arena, "this is %s code, so bounds checks are inferred",
                                      method->body->compiler);
        strings_add_once(arena, &report->notes, note);
    }
    const Method *after = comparison->sides[NEW].method;
    if (!after || !after->is_hot_regions) return;
    report->heat = method_heat(after, NULL);
    for (int i = 0; i < MIN_OF(report->findings.count, comparison->origins.count); i++)
        report->findings.items[i].heat = heat_of(after, &comparison->origins.items[i]);
}
