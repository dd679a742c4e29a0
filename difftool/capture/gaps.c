// Finds the methods that have no C2 code, and says why.
#include "difftool/capture/collector.h"

#include "normalizer/names.h"

static MethodHistory history_of(const Collector *collector, const char *name,
                                const char *signature) {
    MethodHistory best = {0};
    const char *key = arena_format(collector->arena, "%s%s", name, signature);
    vec_each (listing, collector->listings) {
        const MethodHistory *history = map_get(&listing->histories, key);
        if (history && history->highest_tier >= best.highest_tier) best = *history;
    }
    return best;
}

// Why HotSpot would not compile a method however often it ran, or NULL.
static const char *refusal_of(Arena *arena, const Vm *vm, const MethodHistory *history) {
    if (same(vm_flag(vm, "UseCompiler"), "false") ||
        vm_flag_number(vm, "TieredStopAtLevel", C2_TIER) < C2_TIER)
        return "the JVM's flags switch C2 off";
    if (history->bytecode_size > HUGE_METHOD_BYTES &&
        !same(vm_flag(vm, "DontCompileHugeMethods"), "false"))
        return arena_format(arena,
                            "it has %d bytes of bytecode, and HotSpot compiles no method over %d",
                            history->bytecode_size, HUGE_METHOD_BYTES);
    return history->failure ? arena_format(arena, "C2 gave up on it (%s)", history->failure) : NULL;
}

static const char *shortfall_of(Arena *arena, const MethodHistory *history) {
    if (history->highest_tier == C2_TIER)
        return "C2 compiled it, but the JVM did not print its code";
    if (history->inlined_into)
        return arena_format(arena, "C2 compiled it only as part of %s, which inlines it",
                            history->inlined_into);
    if (history->highest_tier == TRIVIAL_TIER)
        return "HotSpot left it to C1, as it does with trivial methods and those that C2 may not "
               "compile";
    return history->highest_tier
               ? "it ran often enough for C1, but not for C2, which takes some 5,000 calls"
               : "it ran too seldom to be compiled, or is excluded from compilation";
}

static void add_gap(Collector *collector, const char *name, const char *signature) {
    Arena *arena = collector->arena;
    const char *key = arena_format(arena, "%s%s", name, signature);
    if (snapshot_entry(collector->snapshot, name, signature) || map_get(&collector->gaps, key))
        return;
    map_put(arena, &collector->gaps, key, collector);
    MethodHistory history = history_of(collector, name, signature);
    const ClassMethod *declared = program_method(collector->program, name, signature);
    if (declared) history.bytecode_size = declared->bytecode_size;
    const char *refusal = refusal_of(arena, collector->snapshot->vm, &history);
    Gap gap = {name,
               signature,
               refusal ? refusal : shortfall_of(arena, &history),
               .refused = refusal != NULL,
               .inlined_into = history.inlined_into,
               .line = declared ? classfile_line(declared, 0) : 0};
    vec_push(arena, collector->snapshot->gaps, gap);
}

void gaps_add_chosen(Collector *collector) {
    vec_each (class_file, collector->program->classes) {
        vec_each (method, class_file->methods) {
            if (method->bytecode_size &&
                collector_wants(collector, method->name, method->signature))
                add_gap(collector, method->name, method->signature);
        }
    }
    vec_each (listing, collector->listings) {
        size_t position = 0;
        for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
            if (collector_wants(collector, history->name, history->signature))
                add_gap(collector, history->name, history->signature);
        }
    }
}

void gaps_add_callees(Collector *collector, const Decision *call) {
    if (!call->is_virtual && method_is_application(call->subject))
        add_gap(collector, call->subject, call->signature);
    vec_each (listing, collector->listings) {
        size_t position = 0;
        for (const MethodHistory *history;
             call->is_virtual && (history = map_next(&listing->histories, &position));) {
            bool may_be_target =
                same(name_method_part(history->name), name_method_part(call->subject)) &&
                same(history->signature, call->signature);
            if (may_be_target && method_is_application(history->name) &&
                !name_is_hidden(history->name))
                add_gap(collector, history->name, history->signature);
        }
    }
}

// A benchmark that no compiler touched is not in the log, which leaves its signature unknown.
void gaps_add_roots(Collector *collector, const Launch *launch) {
    vec_each (root, launch->roots) {
        if (snapshot_knows(collector->snapshot, *root) || strchr(*root, '*')) continue;
        const char *refusal =
            strings_contain(&launch->excluded, *root)
                ? "its @CompilerControl excludes it from compilation"
                : refusal_of(collector->arena, collector->snapshot->vm, &(MethodHistory){0});
        Gap gap = {*root, "",
                   refusal ? refusal
                           : "it ran too seldom to be compiled, or has more bytecode than HotSpot "
                             "compiles",
                   .refused = refusal != NULL};
        vec_push(collector->arena, collector->snapshot->gaps, gap);
    }
}

static int compare_gaps(const void *left, const void *right) {
    const Gap *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->signature, b->signature);
}

void gaps_sort(Snapshot *snapshot) { vec_sort(snapshot->gaps, compare_gaps); }

// The methods whose code is in a chosen body.
static Map methods_in_sight(Arena *arena, Snapshot *snapshot) {
    Map seen = {0};
    vec_each (entry, snapshot->entries) {
        if (!entry->chosen) continue;
        map_put(arena, &seen, entry->body->name, entry);
        vec_each (decision, entry->body->decisions) {
            if (decision->kind == DECISION_INLINED) map_put(arena, &seen, decision->subject, entry);
        }
    }
    return seen;
}

static bool belongs_to_chosen(const Collector *collector, const MethodHistory *history) {
    if (collector_wants(collector, history->name, history->signature)) return true;
    vec_each (entry, collector->snapshot->entries) {
        if (entry->chosen && method_is_lambda_of(history->name, entry->body->name)) return true;
    }
    return false;
}

void gaps_remark_on_unseen(Collector *collector) {
    Arena *arena = collector->arena;
    Snapshot *snapshot = collector->snapshot;
    Map seen = methods_in_sight(arena, snapshot);
    Strings unseen = {0};
    vec_each (listing, collector->listings) {
        size_t position = 0;
        for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
            if (!history->inlined_into || !method_is_passage(history->inlined_into) ||
                method_is_passage(history->name) || map_get(&seen, history->name) ||
                !belongs_to_chosen(collector, history))
                continue;
            strings_add_once(
                arena, &unseen,
                arena_format(arena, "%s, in %s", history->name, history->inlined_into));
        }
    }
    if (!unseen.count) return;
    strings_sort(&unseen);
    const char *more =
        unseen.count > 1 ? arena_format(arena, ", and %d more", unseen.count - 1) : "";
    vec_push(arena, snapshot->remarks,
             arena_format(arena,
                          "code that C2 compiled inside a method that is not chosen is not "
                          "checked: %s%s. To check it, choose that method too",
                          unseen.items[0], more));
}
