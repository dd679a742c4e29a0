#include "difftool/compare/mends.h"

static const char *const usual_mends[RULE_COUNT] = {
    [RULE_LOST_INLINING] = "Keep the callee small, and its call site to two receiver types.",
    [RULE_LOST_INTRINSIC] = "Test for the odd case before the call, or choose another JDK.",
    [RULE_NEW_ALLOCATION] = "Keep the object from escaping, or pass its fields instead.",
    [RULE_NEW_LOCK] = "Keep the object local, or lock once outside the loop.",
    [RULE_NEW_BOUNDS_CHECK] =
        "Index by the loop's counter or through a mask, and let no access fail.",
    [RULE_LOST_VECTORIZATION] = "Move what stands in the way to a loop of its own.",
    [RULE_NARROWER_VECTORS] =
        "Keep dependent elements further apart, and warm up with long arrays.",
    [RULE_MORE_SPILLS] = "Split the loop, or compute values later.",
    [RULE_LESS_UNROLLING] = "Move rare work out of the loop.",
    [RULE_CODE_GROWTH] = "Move rare paths into methods of their own.",
};

// The source is not at fault if the JVM is. link_causes() words those causes.
static const char *mend_for(const Finding *finding) {
    vec_each (cause, finding->causes) {
        if (starts_with(*cause, "the JVM flag ")) return "Set the flag as it was.";
        if (starts_with(*cause, "the JDK changed "))
            return "`jitgate bisect --flags` looks for a JVM flag that brings the old code back.";
    }
    return usual_mends[finding->rule];
}

void mends_fill_in(CaseReport *report) {
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) {
            if (!finding->fix && finding->caused_by == NO_CAUSE &&
                finding->severity != SEVERITY_IMPROVEMENT)
                finding->fix = mend_for(finding);
        }
    }
}
