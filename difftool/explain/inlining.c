#include "difftool/explain/inlining.h"

#include "normalizer/names.h"

static const char *reason_of(const Decision *call) {
    const char *reason = call->reason ? call->reason : "";
    const char *rest = after_prefix(reason, "failed to inline: ");
    return rest ? rest : reason;
}

static const char *with_limit(Arena *arena, const Vm *vm, const char *text, const char *flag,
                              const char *qualifier) {
    const char *limit = vm_flag(vm, flag);
    return limit ? arena_format(arena, "%s, limit %s%s", text, limit, qualifier) : text;
}

static const char *describe_receivers(Arena *arena, const Decision *call) {
    Strings names = {0};
    vec_each (receiver, call->receivers)
        strings_add_once(arena, &names,
                         name_is_hidden(*receiver) ? "lambdas" : name_in_source(*receiver));
    if (!names.count) return "a virtual call with no dominant receiver type";
    if (!call->more_receivers)
        return arena_format(arena, "a virtual call on %s", strings_join(arena, &names, " and "));
    return arena_format(arena, "the call site is megamorphic: it has seen %s and more",
                        strings_join(arena, &names, ", "));
}

const char *inlining_refusal(Arena *arena, const Vm *vm, const Decision *call) {
    const char *reason = reason_of(call);
    const char *too_big = arena_format(arena, "too big: %d bytes", call->bytes);
    if (same(reason, "hot method too big"))
        return with_limit(arena, vm, too_big, "FreqInlineSize", "");
    if (same(reason, "too big"))
        return with_limit(arena, vm, too_big, "MaxInlineSize", " at a call site that is not hot");
    if (same(reason, "already compiled into a big method"))
        return with_limit(arena, vm, reason, "InlineSmallCode", " bytes of machine code");
    if (same(reason, "inlining too deep"))
        return with_limit(arena, vm, reason, "MaxInlineLevel", " levels");
    if (call->is_virtual &&
        (!*reason || same(reason, "virtual call") || same(reason, "no static binding")))
        return describe_receivers(arena, call);
    return *reason ? reason : NULL;
}

Refusal inlining_refusal_kind(const Decision *call) {
    const char *reason = reason_of(call);
    if (call->kind == DECISION_CALLED && starts_with(reason, "already compiled into"))
        return REFUSAL_ALREADY_COMPILED;
    if (strstr(reason, "big") || strstr(reason, "medium")) return REFUSAL_TOO_BIG;
    return call->more_receivers ? REFUSAL_MEGAMORPHIC : REFUSAL_OTHER;
}
