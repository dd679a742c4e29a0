#include "difftool/explain/explainer.h"

#include "difftool/explain/hot_lines.h"
#include "difftool/model/heat.h"
#include "difftool/source/java_text.h"
#include "normalizer/names.h"

#define AS_TOPIC(enumerator, heading, key) {heading, key},
static const struct { const char *heading, *key; } topics[] = {TOPICS(AS_TOPIC)};

// From here on, one ordinary edit can take a method over a limit.
enum { CLOSE_PERCENT = 80 };

const char *topic_heading(Topic topic) { return topics[topic].heading; }

const char *topic_key(Topic topic) { return topics[topic].key; }

// Every share is of the whole run, so those of different methods can be compared.
static void explain_time(Explainer *explainer) {
    enum { MAX_LINES = 5 };
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    double heat = method_heat(method, NULL);
    if (!method->body->is_sampled && heat == 0) return;
    add_remark(explainer, TOPIC_TIME, NULL, 0,
               method->body->is_sampled
                   ? arena_format(arena, "%.1f%% of the time is in this code", heat)
                   : arena_format(arena, "%.2f%% of the profiler's samples fell in it", heat),
               NULL);
    HotLines lines = hot_lines_of(arena, method);
    lines.count = MIN_OF(lines.count, MAX_LINES);
    vec_each (line, lines) {
        if (line->heat < HOT_PERCENT) break;
        const Site *site = line->site;
        const char *what = source_statement(arena, explainer->sources, site->method, site->line);
        if (!what) what = arena_format(arena, "in %s", name_without_package(site->method));
        add_remark(explainer, TOPIC_TIME, site, 1,
                   arena_format(arena, "%.1f%%  %s", line->heat, what), NULL);
    }
}

static void explain_memory(Explainer *explainer) {
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    vec_each (allocation, method->allocations) {
        const char *text =
            arena_format(arena, "%s allocated%s", name_in_source(allocation->subject),
                         allocation->loop == NONE ? "" : " inside a loop");
        add_remark(explainer, TOPIC_MEMORY, allocation->site, 0, text, text);
    }
    vec_each (lock, method->locks) {
        const char *text = arena_format(
            arena, "%s%s", same(lock->subject, LOCK_MONITOR) ? "lock taken" : "atomic operation",
            lock->loop == NONE ? "" : " inside a loop");
        add_remark(explainer, TOPIC_MEMORY, lock->site, 0, text, text);
    }
    vec_each (decision, method->body->decisions) {
        if (decision->kind == DECISION_REMOVED_ALLOCATION) {
            const char *type = name_in_source(decision->subject);
            add_remark(explainer, TOPIC_MEMORY, decision->site, 0,
                       arena_format(arena, "allocation of %s removed", type),
                       arena_format(arena, "%s not allocated", type));
        } else if (decision->kind == DECISION_REMOVED_LOCK) {
            add_remark(explainer, TOPIC_MEMORY, decision->site, 0,
                       decision->reason ? arena_format(arena, "lock removed (%s)", decision->reason)
                                        : "lock removed",
                       "lock removed");
        }
    }
}

static const char *against_limit(Arena *arena, int size, int limit) {
    return size > limit ? arena_format(arena, "over the limit of %d", limit)
                        : arena_format(arena, "%d%% of the limit of %d",
                                       (int)(100LL * size / MAX_OF(limit, 1)), limit);
}

static void explain_limits(Explainer *explainer) {
    Arena *arena = explainer->arena;
    const Body *body = explainer->method->body;
    int hot = vm_flag_number(body->vm, "FreqInlineSize", 0),
        small_code = vm_flag_number(body->vm, "InlineSmallCode", 0);
    if (hot)
        add_remark(
            explainer, TOPIC_LIMITS, NULL, 0,
            arena_format(arena, "%d bytes of bytecode: %s for being inlined into a hot caller",
                         body->bytecode_size, against_limit(arena, body->bytecode_size, hot)),
            NULL);
    if (body->bytecode_size >= HUGE_METHOD_BYTES / 2)
        add_remark(explainer, TOPIC_LIMITS, NULL, 0,
                   arena_format(arena, "%d bytes of bytecode: %s for being compiled at all",
                                body->bytecode_size,
                                against_limit(arena, body->bytecode_size, HUGE_METHOD_BYTES)),
                   NULL);
    if (small_code && !body->osr && !explainer->method->missing)
        add_remark(explainer, TOPIC_LIMITS, NULL, 0,
                   arena_format(
                       arena, "about %d bytes of machine code: %s for being inlined once compiled",
                       (int)body_size(body),
                       against_limit(arena, (int)body_size(body), small_code)),
                   NULL);
    vec_each (call, body->decisions) {
        if (!hot || call->kind != DECISION_INLINED || name_is_jdk(call->subject) ||
            call->bytes > hot || 100LL * call->bytes < (long long)CLOSE_PERCENT * hot)
            continue;
        add_remark(
            explainer, TOPIC_LIMITS, call->site, 0,
            arena_format(
                arena,
                "%s has %d bytes of bytecode, %s: a little more, and it is no longer inlined",
                callee_title(arena, call->subject, body), call->bytes,
                against_limit(arena, call->bytes, hot)),
            NULL);
    }
}

static const char *describe_lack(Arena *arena, const Method *method) {
    if (!body_has_code(method->body))
        return "its code was not seen, so loops, vectors, bounds checks, and the allocations and "
               "locks that remain are not known";
    if (!method->missing) return NULL;
    return arena_format(arena, "this is not all of its code: %s", method->missing);
}

// A method that is compiled before it has run, as under -Xcomp, may be little more than a trap.
static void explain_dead_end(Explainer *explainer) {
    vec_each (insn, explainer->method->graph.insns) {
        if (insn->role != ROLE_TRAP || !is_one_of(insn->callee, "unloaded uninitialized")) continue;
        const char *text = arena_format(
            explainer->arena, "the code ends here and goes back to the interpreter: a class was %s",
            insn->callee);
        add_remark(explainer, TOPIC_HISTORY, insn->note.site, 0, text, NULL);
    }
}

static void explain_history(Explainer *explainer) {
    Arena *arena = explainer->arena;
    const Body *body = explainer->method->body;
    const Method *method = explainer->method;
    const char *lack = describe_lack(arena, method);
    if (lack) add_remark(explainer, TOPIC_HISTORY, NULL, 0, lack, NULL);
    if (body_is_wrapper(body))
        add_remark(explainer, TOPIC_HISTORY, NULL, 0,
                   "this is the JVM's wrapper for a native method or a method handle, and no "
                   "compiler made it from Java",
                   NULL);
    if (!method->hot_instructions) explain_dead_end(explainer);
    if (body->compilations > 1)
        add_remark(explainer, TOPIC_HISTORY, NULL, 0,
                   arena_format(arena, "%s compiled it %d times; this is the last",
                                compiler_title(body->compiler), body->compilations),
                   NULL);
    vec_each (trap, body->decisions) {
        if (trap->kind == DECISION_DEOPTIMIZED)
            add_remark(explainer, TOPIC_HISTORY, trap->site, 0,
                       arena_format(arena, "deoptimized (%s)",
                                    trap->reason ? trap->reason : "no reason given"),
                       "deoptimized here");
    }
    if (body->has_log || is_one_of(body->compiler, "native stub")) return;
    const char *why = body->log_is_cut
                          ? "the compile log ends before the part that the JVM writes as it exits"
                          : "there is no compile log";
    add_remark(explainer, TOPIC_HISTORY, NULL, 0,
               arena_format(arena, "%s, so reasons and what was removed are not known", why), NULL);
}

Remarks remarks_on(Arena *arena, const Sources *sources, const Method *method,
                   const LoopEstimate *estimates, bool all_calls) {
    Explainer explainer = {arena, sources, method, estimates};
    explain_time(&explainer);
    explain_loops(&explainer);
    explain_calls(&explainer, all_calls);
    explain_memory(&explainer);
    explain_limits(&explainer);
    explain_history(&explainer);
    return explainer.remarks;
}
