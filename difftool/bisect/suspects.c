#include "difftool/bisect/suspects.h"

#include "difftool/workload/launch.h"

enum { FLAGS_TIMEOUT_SECONDS = 60 };

typedef struct {
    const char *name, *value;
    bool is_compilers;
} Flag;

typedef VEC(Flag) Flags;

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
    return strstr(kind, "C2 ") || strstr(kind, "ARCH ") ||
           mentions(name, "Inlin* Intrinsic* Vector* Loop* Profile* Locking* CompactStrings "
                          "Escape* Eliminate* RangeCheck* Optimize* UseFMA");
}

// "     bool UseSuperWord      = true      {C2 product} {default}"
static void read_flag(Arena *arena, const char *line, Flags *flags) {
    Strings words = strings_split(arena, line, " ");
    if (words.count < 5 || !is_one_of(words.items[0], "bool int* uint* double") ||
        !ends_with(words.items[2], "=") || !strchr(line, '{'))
        return;
    vec_push(
        arena, *flags,
        (Flag){words.items[1], words.items[3], shapes_code(words.items[1], strchr(line, '{'))});
}

static bool list_flags(Arena *arena, const Jdk *jdk, Flags *flags, Error *error) {
    Command command = {.purpose = arena_format(arena, "listing the flags of %s", jdk->java),
                       .timeout_seconds = FLAGS_TIMEOUT_SECONDS};
    Strings pins = jvm_pinning_flags(arena, jdk),
            rest = strings_split(arena,
                                 "-XX:-UsePerfData -XX:+UnlockDiagnosticVMOptions "
                                 "-XX:+UnlockExperimentalVMOptions -XX:+PrintFlagsFinal -version",
                                 " ");
    vec_push(arena, command.arguments, jdk->java);
    vec_push(arena, command.environment, "JAVA_TOOL_OPTIONS=");
    strings_append(arena, &command.arguments, &pins);
    strings_append(arena, &command.arguments, &rest);
    const char *output = NULL;
    if (!process_run(arena, &command, &output, error)) return false;
    Strings lines = strings_split(arena, output, "\n");
    vec_each (line, lines) read_flag(arena, *line, flags);
    return flags->count ||
           fail(error, "%s did not list its flags. Choose a HotSpot JDK.", jdk->java);
}

static const char *undoing(Arena *arena, const Flag *flag, const Flags *good) {
    bool is_switch = is_one_of(flag->value, "true false");
    const char *wanted =
        is_switch && same(flag->value, "false") ? "true" : "0"; // zero turns most new limits off
    vec_each (old, *good) {
        if (same(old->name, flag->name)) wanted = old->value;
    }
    if (same(wanted, flag->value)) return NULL;
    return is_switch ? arena_format(arena, "-XX:%c%s", same(wanted, "true") ? '+' : '-', flag->name)
                     : arena_format(arena, "-XX:%s=%s", flag->name, wanted);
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

bool suspect_flags(Arena *arena, const Jdk *good, const Jdk *bad, const Snapshot *good_run,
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
        const char *undo = flag->is_compilers ? undoing(arena, flag, &before) : NULL;
        if (undo) vec_push(arena, *flags, undo);
    }
    return true;
}
