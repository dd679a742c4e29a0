// Finds the chosen methods that have no C2 code, and says why. Without these gaps, a method that
// stopped being compiled would simply be missing, and pass.
#include "difftool/capture/steps.h"

#include "normalizer/names.h"

// Why HotSpot would not compile a method however often it ran, or NULL.
static const char *why_refused(Arena *arena, const Vm *vm, const MethodHistory *history) {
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

// Why a method that HotSpot would compile has no code all the same.
static const char *why_not_compiled(Arena *arena, const MethodHistory *history) {
    if (history->highest_tier == C2_TIER)
        return "C2 compiled it, but the JVM did not print its code";
    if (history->inlined_into)
        return arena_format(arena, "C2 compiled it only as part of %s, which inlines it",
                            history->inlined_into);
    if (history->highest_tier == TRIVIAL_TIER)
        return "HotSpot left it to C1, as it does with trivial methods and those that C2 may not "
               "compile";
    if (history->highest_tier)
        return "it ran often enough for C1, but not for C2, which takes some 5,000 calls";
    return "it ran too seldom to be compiled, or is excluded from compilation";
}

static void add_gap(Selection *selection, const char *name, const char *signature) {
    Arena *arena = selection->arena;
    const char *key = arena_format(arena, "%s%s", name, signature);
    if (snapshot_entry(selection->snapshot, name, signature) || map_get(&selection->gaps, key))
        return;
    map_put(arena, &selection->gaps, key, selection);
    // Of several JVMs, the one in which it got furthest.
    MethodHistory history = {0};
    vec_each (listing, selection->listings) {
        const MethodHistory *other = map_get(&listing->histories, key);
        if (other && other->highest_tier >= history.highest_tier) history = *other;
    }
    const ClassMethod *declared = program_method(selection->launch->program, name, signature);
    if (declared) history.bytecode_size = declared->bytecode_size;
    const char *refusal = why_refused(arena, selection->snapshot->vm, &history);
    Gap gap = {name,
               signature,
               refusal ? refusal : why_not_compiled(arena, &history),
               .refused = refusal != NULL,
               .inlined_into = history.inlined_into,
               .line = declared ? classfile_line(declared, 0) : 0};
    vec_push(arena, selection->snapshot->gaps, gap);
}

void gaps_add_chosen(Selection *selection) {
    const Launch *launch = selection->launch;
    Snapshot *snapshot = selection->snapshot;
    vec_each (class_file, launch->program->classes) {
        vec_each (method, class_file->methods) {
            // An abstract or native method has no bytecode to compile.
            if (method->bytecode_size && launch_chooses(launch, method->name, method->signature))
                add_gap(selection, method->name, method->signature);
        }
    }
    vec_each (listing, selection->listings) {
        size_t position = 0;
        for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
            if (launch_chooses(launch, history->name, history->signature))
                add_gap(selection, history->name, history->signature);
        }
    }
    // A benchmark that no compiler touched is not in the log, which leaves its signature unknown.
    vec_each (root, launch->roots) {
        if (snapshot_knows(snapshot, *root) || strchr(*root, '*')) continue;
        const char *reason = why_refused(selection->arena, snapshot->vm, &(MethodHistory){0});
        if (strings_contain(&launch->excluded, *root))
            reason = "its @CompilerControl excludes it from compilation";
        bool refused = reason != NULL;
        if (!refused)
            reason = "it ran too seldom to be compiled, or has more bytecode than HotSpot compiles";
        vec_push(selection->arena, snapshot->gaps, (Gap){*root, "", reason, .refused = refused});
    }
}

void gaps_add_callees(Selection *selection, const Decision *call) {
    if (!call->is_virtual) {
        if (method_is_application(call->subject))
            add_gap(selection, call->subject, call->signature);
        return;
    }
    // The class hierarchy is not known, so any method of that name and signature may be the target.
    vec_each (listing, selection->listings) {
        size_t position = 0;
        for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
            if (!same(name_method_part(history->name), name_method_part(call->subject))) continue;
            if (!same(history->signature, call->signature)) continue;
            if (method_is_application(history->name) && !name_is_hidden(history->name))
                add_gap(selection, history->name, history->signature);
        }
    }
}

static bool is_chosen_or_its_lambda(const Selection *selection, const MethodHistory *history) {
    vec_each (entry, selection->snapshot->entries) {
        if (entry->chosen && method_is_lambda_of(history->name, entry->body->name)) return true;
    }
    return launch_chooses(selection->launch, history->name, history->signature);
}

// A comparator that C2 inlines into TimSort::binarySort is hot there, and in no chosen body.
void remark_on_unchecked_inlinees(Selection *selection) {
    Arena *arena = selection->arena;
    Map checked = {0}; // the methods whose code is in a chosen body
    vec_each (entry, selection->snapshot->entries) {
        if (!entry->chosen) continue;
        map_put(arena, &checked, entry->body->name, entry);
        vec_each (decision, entry->body->decisions) {
            if (decision->kind == DECISION_INLINED)
                map_put(arena, &checked, decision->subject, entry);
        }
    }
    Strings unchecked = {0};
    vec_each (listing, selection->listings) {
        size_t position = 0;
        for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
            if (!history->inlined_into || !method_is_glue(history->inlined_into)) continue;
            if (method_is_glue(history->name) || map_get(&checked, history->name)) continue;
            if (!is_chosen_or_its_lambda(selection, history)) continue;
            const char *place =
                arena_format(arena, "%s, in %s", history->name, history->inlined_into);
            strings_add_once(arena, &unchecked, place);
        }
    }
    if (!unchecked.count) return;
    strings_sort(&unchecked);
    const char *more =
        unchecked.count > 1 ? arena_format(arena, ", and %d more", unchecked.count - 1) : "";
    vec_push(arena, selection->snapshot->remarks,
             arena_format(arena,
                          "code that C2 compiled inside a method that is not chosen is not "
                          "checked: %s%s. To check it, choose that method too",
                          unchecked.items[0], more));
}
