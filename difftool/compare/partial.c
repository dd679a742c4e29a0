// A body that lost code by accident may have lost anything, so it is never judged. A profiler's
// regions are the code that matters, and the code of another compiler is whole. Those are judged,
// but they do not show the slow paths by which allocations and locks are known.
#include "difftool/compare/partial.h"

#include "difftool/verdict/verdict.h"
#include "normalizer/names.h"

#include <assert.h>

bool partial_may_lack(Arena *arena, const Snapshot *dump, const Entry *old, MethodReport *report,
                      const char **doubt) {
    if (starts_with(old->body->name, UNNAMED_CLASS)) return true;
    // A log has every compilation, and a dump those that were asked for.
    if (!body_has_code(old->body) && !dump->lacks_code) {
        vec_push(arena, report->notes, arena_format(arena, "%s has no code for it", dump->origin));
        return true;
    }
    if (!dump->is_cut_short && !dump->is_hot_regions) return false;
    const char *why = dump->is_cut_short ? "is cut short" : "shows only the hottest code";
    vec_push(arena, report->notes,
             arena_format(arena, "it is not in %s, which %s", dump->origin, why));
    if (!dump->is_cut_short && !old->named) return true;
    *doubt =
        arena_format(arena,
                     "%s: could not tell whether C2 still compiles %s, because the file %s. "
                     "Dump it whole, or use `jitgate capture`.",
                     dump->origin, old->named ? old->body->name : "the methods that it lacks", why);
    return true;
}

// The body that is lacking may be the one that stands for any of the methods.
void partial_require_last_body(Arena *arena, const Snapshot *dump, Strings *errors) {
    if (!dump->lacks_last_body) return;
    strings_add_once(arena, errors,
                     arena_format(arena,
                                  "%s: could not tell, because it is cut short between a "
                                  "compilation's header and its code. Dump it whole.",
                                  dump->origin));
}

void partial_require_code(Arena *arena, const Snapshot *old, const Snapshot *new, Strings *errors) {
    const Snapshot *log = old && old->lacks_code ? old : new;
    if (!log->lacks_code) return;
    vec_push(arena, *errors,
             arena_format(arena,
                          "%s: could not tell about loops, vectors, bounds checks, allocations and "
                          "locks, because it has no machine code in it. Only inlining, intrinsics "
                          "and deoptimizations were compared. Run java with -XX:+PrintAssembly "
                          "too, or use `jitgate capture`.",
                          log->origin));
}

static const Method *first_damaged(const Side *side) {
    vec_each (method, side->bodies) {
        if (!body_has_code((*method)->body)) continue;
        if ((*method)->missing && !(*method)->is_hot_regions) return *method;
    }
    return NULL;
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

const char *partial_damage(Arena *arena, const Side sides[SIDES],
                           const Snapshot *const snapshots[SIDES], bool are_identical) {
    const Side *old = &sides[OLD], *new = &sides[NEW];
    SideIndex side = first_damaged(new) ? NEW : OLD;
    const Method *damaged = first_damaged(&sides[side]);
    if (!damaged) return NULL;
    const char *known = "";
    if (old->method && are_identical) {
        if (are_one_compilation(old, new)) return NULL;
        known = " What is shown is the same on both sides.";
    } else if (old->method) {
        known = arena_format(arena, " The old side shows %s; the new side shows %s.",
                             loops_shown(arena, old), loops_shown(arena, new));
    }
    return arena_format(arena,
                        "%s: could not tell whether %s got worse, because %s.%s Dump the whole "
                        "method again, or use `jitgate capture`.",
                        snapshots[side]->origin, damaged->body->name, damaged->missing, known);
}

// A comment may outlive an allocation that was removed, so this is a doubt and not a finding.
static int count_possible_costs(Arena *arena, const Method *method) {
    Sites sites = {0};
    bool has_atomic = false; // unrolling copies them, and they have no site to count by
    vec_each (insn, method->graph.insns) {
        if (method->graph.blocks.items[method_block_of(method, insn)].cold) continue;
        has_atomic |= insn->op == OP_ATOMIC;
        if (is_one_of(insn->note.bytecode, "new newarray anewarray multianewarray monitorenter"))
            sites_add_once(arena, &sites, insn->note.site);
    }
    return sites.count + has_atomic;
}

// C2 prefetches only the memory that it is about to allocate.
static int count_prefetches(const Method *method) {
    int count = 0;
    vec_each (insn, method->graph.insns) count += insn->computes_address && !insn->writes_first;
    return count;
}

// An edit that adds a call changes the size of the bytecode. So this call was there before, and was
// an intrinsic or was inlined, without leaving a mark.
static const Cost *call_from_nowhere(const Side *old, const Method *after) {
    const Body *before = old->method->body;
    if (before->has_log || old->method->missing || !before->bytecode_size) return NULL;
    if (before->bytecode_size != after->body->bytecode_size) return NULL;
    if (after->calls.count <= old->method->calls.count) return NULL;
    vec_each (call, after->calls) {
        if (!call->site || call->site->caller) continue;
        if (side_calls_named(old, name_method_part(call->subject))->calls.count) continue;
        if (graph_always_runs(&after->graph, method_block_of(after, call->insn))) return call;
    }
    return NULL;
}

static const char *blind_spot_of(Arena *arena, const Side *old, const Method *after,
                                 bool has_findings) {
    const Method *before = old->method;
    if (before->cut_loop || after->cut_loop)
        return arena_format(arena, "the %s side shows only a part of a loop, without its head",
                            after->cut_loop ? "new" : "old");
    const Cost *call = has_findings ? NULL : call_from_nowhere(old, after);
    if (call)
        return arena_format(arena,
                            "it now calls %s(), and the old code does not say what did that work",
                            name_method_part(call->subject));
    // A bare paste shows neither what was inlined nor whether the method was edited.
    bool knows_sizes = before->body->bytecode_size && after->body->bytecode_size;
    if (!knows_sizes && !before->has_line_detail && after->calls.count > before->calls.count)
        return "it makes more calls, and the old code does not say what it had inlined";
    if (method_shows_slow_paths(before) && method_shows_slow_paths(after)) return NULL;

    if (count_possible_costs(arena, after) > count_possible_costs(arena, before) ||
        count_prefetches(after) > count_prefetches(before))
        return "it may allocate or lock in more places than it did";
    if (method_shows_slow_paths(after)) return NULL;
    vec_each (loop, old->loops) {
        if (!after->missing || loop->in_callee || !loop_is_unmatched(loop)) continue;
        if (loop->facts->vector_bits)
            return "its vectorized loop has no counterpart in what is shown";
        if (!after->loops.count) return "its loop has no counterpart in what is shown";
    }
    if (after->has_line_detail || !after->loops.count) return NULL;
    return "bounds checks cannot be seen in it without -XX:+DebugNonSafepoints";
}

const char *partial_blind_spot(const Inspection *inspection, const Policy *policy,
                               const char *origin) {
    const Method *after = inspection->sides[NEW].method;
    if (same(after->body->compiler, "stub") || body_is_wrapper(after->body)) return NULL;
    // partial_require_code() speaks for these.
    if (!body_has_code(after->body) || !body_has_code(inspection->sides[OLD].method->body))
        return NULL;
    vec_each (finding, inspection->report->findings) {
        if (verdict_would_fail(policy, finding)) return NULL;
    }
    const char *reason = blind_spot_of(inspection->arena, &inspection->sides[OLD], after,
                                       inspection->report->findings.count > 0);
    if (!reason) return NULL;
    return arena_format(
        inspection->arena,
        "%s: could not tell whether %s got worse, because %s. Use `jitgate capture` on both sides.",
        origin, after->body->name, reason);
}

static double heat_at(const Method *method, const Anchor *anchor, const Finding *finding) {
    const MatchedLoop *loop = anchor->loops[NEW];
    if (loop) return method_heat(loop->method, loop->facts);
    if (!anchor->cost || finding->observed.is_improvement) return method_heat(method, NULL);
    // The samples of a call are its block's, since they land on the instructions after it.
    double heat = 0;
    block_each_insn (insn, &method->graph, method_block_of(method, anchor->cost->insn))
        heat += insn->note.heat;
    return heat;
}

static int count_deoptimizations(const Body *body, const char *reason) {
    int count = 0;
    vec_each (trap, body->decisions)
        count += trap->kind == DECISION_DEOPTIMIZED && same(trap->reason, reason);
    return count;
}

// By reason, since an edit moves the bytecodes.
static void note_deoptimizations(Arena *arena, const Body *better, const Body *worse,
                                 const char *change, Strings *notes) {
    Strings reasons = {0};
    vec_each (trap, worse->decisions) {
        if (trap->kind == DECISION_DEOPTIMIZED && trap->reason)
            strings_add_once(arena, &reasons, trap->reason);
    }
    vec_each (reason, reasons) {
        int more = count_deoptimizations(worse, *reason) - count_deoptimizations(better, *reason);
        if (more <= 0) continue;
        vec_push(arena, *notes,
                 arena_format(arena, "it is now deoptimized (%s) at %d %s place%s", *reason, more,
                              change, plural(more)));
    }
}

static void annotate_logs(const Inspection *inspection) {
    const Method *before = inspection->sides[OLD].method, *after = inspection->sides[NEW].method;
    if (!before || (body_has_code(before->body) && body_has_code(after->body))) return;
    MethodReport *report = inspection->report;
    Strings *notes = &report->notes;
    report->blocks = report->changed_blocks = 0;
    if (!before->body->has_log || !after->body->has_log) {
        vec_push(inspection->arena, *notes, "one side has no code, and one no compile log");
        return;
    }
    note_deoptimizations(inspection->arena, before->body, after->body, "more", notes);
    note_deoptimizations(inspection->arena, after->body, before->body, "fewer", notes);
}

void partial_annotate(const Inspection *inspection) {
    Arena *arena = inspection->arena;
    MethodReport *report = inspection->report;
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Method *method = inspection->sides[side].method;
        if (!method || method_shows_slow_paths(method) || !body_has_code(method->body)) continue;
        const char *note = arena_format(arena, "this is %s code, so bounds checks are inferred",
                                        method->body->compiler);
        if (method->missing)
            note = arena_format(arena, "only what is shown was compared: %s", method->missing);
        if (method->is_hot_regions)
            note = "only the hottest regions were compared, and bounds checks are inferred";
        strings_add_once(arena, &report->notes, note);
    }
    const Method *after = inspection->sides[NEW].method;
    assert(after);
    annotate_logs(inspection);
    if (!after->is_hot_regions) return;
    report->heat = method_heat(after, NULL);
    for (int i = 0; i < inspection->anchors.count; i++) {
        Finding *finding = &report->findings.items[i];
        finding->heat = heat_at(after, &inspection->anchors.items[i], finding);
    }
}
