#include "difftool/compare/chance.h"

#include "normalizer/names.h"

static bool have_same_setup(const Snapshot *old, const Snapshot *new) {
    if (!old->vm->version || !same(old->vm->version, new->vm->version) ||
        !strings_equal(&old->jvm_args, &new->jvm_args))
        return false;
    vec_each (flag, new->vm->flags) {
        if (!same(flag->value, vm_flag(old->vm, flag->name))) return false;
    }
    return true;
}

static bool have_same_source(const Snapshot *old, const Snapshot *new) {
    Arena scratch = {0};
    bool agree = true;
    vec_each (file, new->sources) {
        const char *method =
            arena_format(&scratch, "%s::", file->classes.count ? file->classes.items[0] : "");
        vec_each (line, file->lines) {
            const char *before = snapshot_source_line(old, method, line->number);
            agree &= !before || same(before, line->text);
        }
    }
    arena_free(&scratch);
    return agree;
}

// Returns false if the method is known with another size. Generated classes share their names.
static bool note_size(Arena *arena, Map *sizes, const char *name, const char *signature,
                      int *size) {
    const char *key = arena_format(arena, "%s%s", name, signature);
    void **known = map_place(arena, sizes, key, strlen(key));
    if (!*known) *known = size;
    return *(int *)*known == *size || name_is_hidden(name) || name_is_jdk(name);
}

static bool note_sizes(Arena *arena, Map *sizes, const Snapshot *snapshot) {
    bool agree = true;
    vec_each (entry, snapshot->entries) {
        Body *body = entry->body;
        agree &= note_size(arena, sizes, body->name, body->signature, &body->bytecode_size);
        vec_each (call, body->decisions) {
            if (call->kind == DECISION_INLINED)
                agree &= note_size(arena, sizes, call->subject, call->signature, &call->bytes);
        }
    }
    return agree;
}

bool chance_is_only_difference(const Snapshot *old, const Snapshot *new) {
    Arena scratch = {0};
    Map sizes = {0};
    bool agree = have_same_setup(old, new) && have_same_source(old, new) &&
                 note_sizes(&scratch, &sizes, old) && note_sizes(&scratch, &sizes, new);
    arena_free(&scratch);
    return agree;
}

void chance_excuse_inlining(Arena *arena, const Policy *policy, MethodReport *report) {
    vec_each (finding, report->findings) {
        bool by_order = finding->rule == RULE_LOST_INLINING &&
                        strstr(finding->message, "(already compiled into");
        bool follows = finding->caused_by != NO_CAUSE &&
                       report->findings.items[finding->caused_by].rule == RULE_UNSTABLE;
        if (finding->severity == SEVERITY_REGRESSION && (by_order || follows))
            finding_mark_unstable(
                arena, policy, finding,
                "by the order of compilation, with no sign of a change to the program");
    }
}
