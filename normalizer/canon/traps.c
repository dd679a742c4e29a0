// A request is ~(reason << 3 | action), with `reason` from Deoptimization::DeoptReason. That enum
// gains and loses members, so a reason's number is its place among those of its release. The table
// agrees with the constants that libjvm exports on 8 to 11, 17 and 20 to 25; for 26 and 27 it
// follows OpenJDK's source.
#include "normalizer/canon/traps.h"

#include "normalizer/listing.h"

enum { ACTION_BITS = 3, REASON_MASK = 31, ALWAYS = NEWEST_KNOWN_RELEASE, STABLE_REASONS = 8 };

static const struct {
    const char *name;
    int first, last;
} reasons[] = {
    {"none", 8, ALWAYS},
    {"null_check", 8, ALWAYS},
    {"null_assert", 8, ALWAYS},
    {"range_check", 8, ALWAYS},
    {"class_check", 8, ALWAYS},
    {"array_check", 8, ALWAYS},
    {"intrinsic", 8, ALWAYS},
    {"bimorphic", 8, ALWAYS},
    {"profile_predicate", 11, ALWAYS},
    {"auto_vectorization_check", 25, ALWAYS},
    {"unloaded", 8, ALWAYS},
    {"uninitialized", 8, ALWAYS},
    {"initialized", 13, ALWAYS},
    {"unreached", 8, ALWAYS},
    {"unhandled", 8, ALWAYS},
    {"constraint", 8, ALWAYS},
    {"div0_check", 8, ALWAYS},
    {"age", 8, ALWAYS},
    {"predicate", 8, ALWAYS},
    {"loop_limit_check", 8, ALWAYS},
    {"speculate_class_check", 8, ALWAYS},
    {"speculate_null_check", 9, ALWAYS},
    {"speculate_null_assert", 10, ALWAYS},
    {"rtm_state_change", 8, 23},
    {"unstable_if", 8, ALWAYS},
    {"unstable_fused_if", 9, ALWAYS},
    {"receiver_constraint", 17, ALWAYS},
    {"not_compiled_exception_handler", 26, ALWAYS},
    {"short_running_long_loop", 26, ALWAYS},
};

const char *trap_reason(Arena *arena, int32_t request, int release) {
    if (request >= 0) return "unloaded"; // the request is an index into the constant pool
    int number = ~request >> ACTION_BITS & REASON_MASK;
    if (number < STABLE_REASONS) return reasons[number].name;
    int place = 0;
    for (int i = 0; i < COUNT_OF(reasons); i++) {
        if (release >= reasons[i].first && release <= reasons[i].last && place++ == number)
            return reasons[i].name;
    }
    return arena_format(arena, "reason_%d", number);
}

bool trap_reason_is_stable(const char *text) {
    for (int i = 0; i < STABLE_REASONS; i++) {
        if (starts_with(text, reasons[i].name)) return true;
    }
    return false;
}
