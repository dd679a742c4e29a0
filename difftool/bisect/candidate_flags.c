// The flags that are worth trying on the bad JDK: a compiler flag set back to the good JDK's
// default, a new switch flipped, or an intrinsic that only the bad JDK uses here, disabled. The
// JVMs are asked for their flags, so this needs no list that would go stale.
#include "difftool/bisect/search.h"

#include "difftool/workload/launch.h"

enum { FLAGS_TIMEOUT_SECONDS = 60 };

typedef struct {
    const char *name, *value;
    bool shapes_code;
} Flag;

typedef VEC(Flag) Flags;

// Whether one of `words` starts anywhere in the name.
static bool mentions(const char *name, const char *words) {
    for (const char *at = name; *at; at++) {
        if (is_one_of(at, words)) return true;
    }
    return false;
}

// Many flags that shape C2's code are not marked as C2's. Those that only print or check, or that
// pick another compiler or instruction set, are no workaround.
static bool shapes_code(const char *name, const char *kind) {
    if (mentions(name, "Print* Trace* Verify* Stress* Log* Abort* Dump* JVMCI* C1* UseAVX UseSSE "
                       "UseAPX UseSVE"))
        return false;
    if (strstr(kind, "C2 ") || strstr(kind, "ARCH ")) return true;
    return mentions(name, "Inlin* Intrinsic* Vector* Loop* Profile* Locking* CompactStrings "
                          "Escape* Eliminate* RangeCheck* Optimize* UseFMA");
}

static bool list_flags(Arena *arena, const Jdk *jdk, Flags *flags, Error *error) {
    Command command = {.purpose = arena_format(arena, "listing the flags of %s", jdk->java),
                       .timeout_seconds = FLAGS_TIMEOUT_SECONDS};
    Strings pins = jvm_pinning_flags(arena, jdk);
    vec_push(arena, command.environment, "JAVA_TOOL_OPTIONS=");
    vec_push(arena, command.arguments, jdk->java);
    strings_append(arena, &command.arguments, &pins);
    add_words(arena, &command.arguments,
              "-XX:-UsePerfData -XX:+UnlockDiagnosticVMOptions "
              "-XX:+UnlockExperimentalVMOptions -XX:+PrintFlagsFinal -version");
    const char *output = NULL;
    if (!process_run(arena, &command, &output, error)) return false;
    Strings lines = strings_split(arena, output, "\n");
    vec_each (line, lines) {
        // "     bool UseSuperWord      = true      {C2 product} {default}"; JDK 8 may have ":=".
        Strings words = strings_split(arena, *line, " ");
        const char *kind = strchr(*line, '{');
        if (!kind || words.count < 5 || !ends_with(words.items[2], "=")) continue;
        const char *type = words.items[0], *name = words.items[1], *value = words.items[3];
        if (is_one_of(type, "bool int* uint* double"))
            vec_push(arena, *flags, (Flag){name, value, shapes_code(name, kind)});
    }
    if (flags->count) return true;
    return fail(error, "%s did not list its flags. Choose a HotSpot JDK.", jdk->java);
}

// NULL if the good JDK has the same value.
static const char *flag_that_undoes(Arena *arena, const Flag *flag, const Flags *good) {
    bool is_switch = is_one_of(flag->value, "true false");
    // A switch that the good JDK lacks is flipped, and zero turns most new limits off.
    const char *wanted = same(flag->value, "false") ? "true" : "0";
    vec_each (old, *good) {
        if (same(old->name, flag->name)) wanted = old->value;
    }
    if (same(wanted, flag->value)) return NULL;
    if (is_switch)
        return arena_format(arena, "-XX:%c%s", same(wanted, "true") ? '+' : '-', flag->name);
    return arena_format(arena, "-XX:%s=%s", flag->name, wanted);
}

static Strings intrinsics_in(Arena *arena, const Snapshot *snapshot) {
    Strings names = {0};
    vec_each (entry, snapshot->entries) {
        vec_each (decision, entry->body->decisions) {
            if (decision->kind == DECISION_INTRINSIC && decision->reason)
                strings_add_once(arena, &names, decision->reason);
        }
    }
    return names;
}

bool candidate_flags(Arena *arena, const Jdk *good, const Jdk *bad, const Snapshot *good_run,
                     const Snapshot *bad_run, Strings *flags, Error *error) {
    Flags before = {0}, after = {0};
    if (!list_flags(arena, good, &before, error) || !list_flags(arena, bad, &after, error))
        return false;
    Strings known = intrinsics_in(arena, good_run), used = intrinsics_in(arena, bad_run);
    vec_each (name, used) {
        if (!strings_contain(&known, *name))
            vec_push(arena, *flags, arena_format(arena, "-XX:DisableIntrinsic=%s", *name));
    }
    vec_each (flag, after) {
        const char *undo = flag->shapes_code ? flag_that_undoes(arena, flag, &before) : NULL;
        if (undo) vec_push(arena, *flags, undo);
    }
    return true;
}
