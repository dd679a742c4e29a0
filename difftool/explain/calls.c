// The inline tree. Inside the JDK only the calls that remain are shown, since those cost something.
#include "difftool/explain/calls.h"

#include "difftool/explain/explainer.h"
#include "difftool/explain/hot_lines.h"
#include "difftool/explain/inlining.h"
#include "difftool/source/java_text.h"
#include "normalizer/names.h"

// What became of a call. NULL for an entry that only introduces the receivers' methods at its site.
static const char *describe_call(Arena *arena, const Method *method, const Decision *call) {
    if (call->kind == DECISION_INTRINSIC) return "is an intrinsic";
    if (call->kind == DECISION_INLINED) {
        const char *size = arena_format(arena, "%d byte%s", call->bytes, plural(call->bytes));
        const char *reason = same(call->reason, "inline (hot)") ? "hot" : call->reason;
        if (!reason || same(reason, "inline")) return arena_format(arena, "inlined (%s)", size);
        return arena_format(arena, "inlined (%s, %s)", reason, size);
    }
    const Cost *made = method_call_at(method, call->site);
    if (made) {
        if (call->is_virtual && made->decision != call) return NULL;
        const char *refusal = inlining_refusal(arena, method->body->vm, call);
        return arena_format(arena, "not inlined: %s",
                            refusal ? refusal : "the log gives no reason");
    }
    if (method_decision_at(method, call->site, DECISION_INLINED)) return NULL;
    if (method_decision_at(method, call->site, DECISION_INTRINSIC)) return NULL;
    return "is not on a path that runs";
}

// The calls in the method `inlined`, where the site `parent` inlined it. NULL is the root.
static void explain_below(Explainer *explainer, const Site *parent, const char *inlined, int depth,
                          bool all_calls) {
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    vec_each (call, method->body->decisions) {
        if (!decision_is_call(call) || call->site->caller != parent) continue;
        if (parent && !same(call->site->method, inlined)) continue;
        const char *text = describe_call(arena, method, call);
        bool remains = call->kind == DECISION_CALLED && method_call_at(method, call->site);
        bool is_own = site_in_user_code(call->site) == call->site;
        bool is_trivial =
            same(call->subject, "java.lang.Object::<init>") || name_is_hidden(call->subject);
        bool is_of_interest = !is_trivial && (is_own || !name_is_jdk(call->subject));
        // Samples know better what is of interest.
        if (text && method->body->is_sampled && !remains) {
            double heat = heat_inlined_at(method, call->site, call->subject);
            is_of_interest = !is_trivial && heat >= heat_worth_showing(method);
            if (is_of_interest) text = arena_format(arena, "%s; %.1f%% of the time", text, heat);
        }
        bool is_shown = text && (all_calls || remains || is_of_interest);
        if (is_shown) {
            const char *title = call_title(arena, method, call->subject, call->site),
                       *margin = NULL;
            if (remains || (is_own && call->kind != DECISION_CALLED))
                margin = arena_format(arena, "%s %s", title, decision_kind_name(call->kind));
            add_remark(explainer, TOPIC_CALLS, call->site, depth,
                       arena_format(arena, "%s %s", title, text), margin);
        }
        if (call->kind == DECISION_INLINED)
            explain_below(explainer, call->site, call->subject, depth + is_shown, all_calls);
    }
}

// Without a log, the frames that instructions carry are all that shows of the inline tree.
static void explain_frames(Explainer *explainer, bool all_calls) {
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    Sites seen = {0};
    vec_each (insn, method->graph.insns) {
        if (method->graph.blocks.items[method_block_of(method, insn)].cold) continue;
        for (const Site *frame = insn->note.site; frame && frame->caller; frame = frame->caller) {
            const Site *call = frame->caller;
            bool is_own = site_in_user_code(call) == call && !name_is_hidden(frame->method);
            if ((!is_own && !all_calls) || sites_contain(&seen, call)) continue;
            sites_add_once(arena, &seen, call);
            if (same(frame->method, "java.lang.Object::<init>")) continue;
            const char *title = call_title(arena, method, frame->method, call);
            const char *text = arena_format(arena, "%s inlined", title);
            add_remark(explainer, TOPIC_CALLS, call, 0, text, text);
        }
    }
}

void explain_calls(Explainer *explainer, bool all_calls) {
    const Method *method = explainer->method;
    explain_below(explainer, NULL, NULL, 0, all_calls);
    if (!method->body->has_log) explain_frames(explainer, all_calls);
    vec_each (call, method->calls) {
        const char *title = call_title(explainer->arena, method, call->subject, call->site);
        if (!call->decision)
            add_remark(explainer, TOPIC_CALLS, call->site, 0,
                       arena_format(explainer->arena, "%s not inlined", title),
                       arena_format(explainer->arena, "%s called", title));
    }
}

static CallFate fate_of(const Method *method, const Decision *call) {
    if (call->kind == DECISION_INTRINSIC) return FATE_INTRINSIC;
    if (call->kind == DECISION_INLINED) return FATE_INLINED;
    return method_call_at(method, call->site) ? FATE_CALLED : FATE_UNREACHED;
}

// Every constructor inlines Object's, which has no code.
static bool is_empty_constructor(const char *callee) {
    return same(callee, "java.lang.Object::<init>");
}

static CallNodes tree_below(Arena *arena, const Method *method, const Site *parent,
                            const char *inlined) {
    CallNodes nodes = {0};
    Map seen = {0}; // C2 parses some bytecodes twice, and logs each time
    vec_each (call, method->body->decisions) {
        if (!decision_is_call(call) || call->site->caller != parent) continue;
        if (parent && !same(call->site->method, inlined)) continue;
        const char *outcome = describe_call(arena, method, call);
        if (!outcome || is_empty_constructor(call->subject)) continue;
        const char *key = arena_format(arena, "%d %s %s", call->site->bci, call->subject, outcome);
        if (map_tally(arena, &seen, key) > 1) continue;
        CallNode node = {call_title(arena, method, call->subject, call->site), outcome,
                         fate_of(method, call), call->site->line};
        if (node.fate == FATE_INLINED)
            node.callees = tree_below(arena, method, call->site, call->subject);
        vec_push(arena, nodes, node);
    }
    return nodes;
}

// Without a log: the calls that lead to a frame are the tree's nodes. Returns those made in it.
static CallNodes *callees_in_frame(Arena *arena, const Method *method, CallNodes *root,
                                   const Site *frame) {
    const Site *call = frame->caller;
    if (!call) return root;
    CallNodes *siblings = callees_in_frame(arena, method, root, call);
    const char *title = call_title(arena, method, frame->method, call);
    vec_each (node, *siblings) {
        if (node->line == call->line && same(node->title, title)) return &node->callees;
    }
    vec_push(arena, *siblings, (CallNode){title, "inlined", FATE_INLINED, call->line});
    return &vec_last(*siblings).callees;
}

CallNodes call_tree_of(Arena *arena, const Method *method) {
    CallNodes root = tree_below(arena, method, NULL, NULL);
    Sites seen = {0};
    vec_each (insn, method->graph.insns) {
        const Site *frame = insn->note.site;
        if (method->body->has_log || !frame || sites_contain(&seen, frame)) continue;
        if (method->graph.blocks.items[method_block_of(method, insn)].cold) continue;
        sites_add_once(arena, &seen, frame);
        if (!is_empty_constructor(frame->method)) callees_in_frame(arena, method, &root, frame);
    }
    vec_each (call, method->calls) {
        if (call->decision) continue;
        bool is_placed = call->site && !method->body->has_log;
        CallNodes *siblings =
            is_placed ? callees_in_frame(arena, method, &root, call->site) : &root;
        vec_push(arena, *siblings,
                 (CallNode){call_title(arena, method, call->subject, call->site), "not inlined",
                            FATE_CALLED,
                            is_placed ? call->site->line : site_user_line(call->site)});
    }
    return root;
}
