#include "difftool/gate/settings.h"

#include "difftool/config/config.h"

typedef struct {
    Arena *arena;
    const Case *after;
    Caveats caveats;
} Changes;

// A `line` of 0 is the case's.
PRINTF_LIKE(4)
static void add(Changes *changes, CaveatKind kind, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(changes->arena, format, arguments);
    va_end(arguments);
    const Case *after = changes->after;
    vec_push(changes->arena, changes->caveats,
             (Caveat){kind, after->name, message, .line = line ? line : after->line});
}

static bool is_demoted(const Policy *before, const Policy *after, Rule rule) {
    return after->severities[rule] > before->severities[rule];
}

// A severity that the config sets holds at any weight, and the default does not.
static bool is_unpinned(const Policy *before, const Policy *after, Rule rule) {
    bool fails = before->severities[rule] == SEVERITY_REGRESSION &&
                 after->severities[rule] == SEVERITY_REGRESSION;
    return fails && before->is_pinned[rule] && !after->is_pinned[rule];
}

// Every threshold is the least that is reported.
static bool is_raised(const Policy *before, const Policy *after, Rule rule) {
    return before->severities[rule] != SEVERITY_OFF &&
           after->thresholds[rule] > before->thresholds[rule];
}

static void compare_rules(Changes *changes, const Policy *before, const Policy *after) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (is_demoted(before, after, rule))
            add(changes, CAVEAT_WEAKENED, after->lines[rule], "the rule %s went from %s to %s",
                rule_name(rule), severity_name(before->severities[rule]),
                severity_name(after->severities[rule]));
        if (is_unpinned(before, after, rule))
            add(changes, CAVEAT_WEAKENED, 0, "the rule %s no longer fails at any weight",
                rule_name(rule));
        if (is_raised(before, after, rule))
            add(changes, CAVEAT_WEAKENED, after->lines[rule],
                "the threshold of %s went from %d to %d", rule_name(rule), before->thresholds[rule],
                after->thresholds[rule]);
    }
}

static const char *describe_allowance(Arena *arena, const Allowance *allowance) {
    Text text = text_new(arena);
    text_add(&text, rule_name(allowance->rule));
    if (allowance->method) text_format(&text, " in %s", allowance->method);
    if (allowance->match) text_format(&text, " that mentions '%s'", allowance->match);
    return text.data;
}

// Each covers one finding, so a second one of the same kind is new too.
static void compare_allowances(Changes *changes, const Policy *before, const Policy *after) {
    Arena *arena = changes->arena;
    Map unmatched = {0};
    vec_each (allowance, before->allowances)
        map_tally(arena, &unmatched, describe_allowance(arena, allowance));
    vec_each (allowance, after->allowances) {
        const char *description = describe_allowance(arena, allowance);
        int *left = map_get(&unmatched, description);
        if (left && (*left)-- > 0) continue;
        add(changes, CAVEAT_WEAKENED, allowance->line, "there is a new allowance for %s (%s)",
            description, allowance->reason);
    }
}

// The bounds of an expectation. Each has a value that holds for any method.
static const struct {
    const char *key;
    size_t offset;
    int none;
} bounds[] = {
    {"vectorized", offsetof(Expectation, vectorized_loops), 0},
    {"vector_bits", offsetof(Expectation, vector_bits), 0},
    {"bounds_checks", offsetof(Expectation, bounds_checks), UNLIMITED},
    {"allocations", offsetof(Expectation, allocations), UNLIMITED},
    {"locks", offsetof(Expectation, locks), UNLIMITED},
    {"calls", offsetof(Expectation, calls), UNLIMITED},
};

static int value_of(const Expectation *expectation, int bound) {
    return *(const int *)((const char *)expectation + bounds[bound].offset);
}

static bool is_given_up(const Expectation *before, int bound, const Policy *after) {
    int wanted = value_of(before, bound), none = bounds[bound].none;
    if (wanted == none) return false;
    vec_each (expectation, after->expectations) {
        int value = value_of(expectation, bound);
        if (value == none || (expectation->method && !same(expectation->method, before->method)))
            continue;
        if (none == UNLIMITED ? value <= wanted : value >= wanted) return false;
    }
    return true;
}

static void compare_expectations(Changes *changes, const Policy *before, const Policy *after) {
    vec_each (expectation, before->expectations) {
        for (int bound = 0; bound < COUNT_OF(bounds); bound++) {
            if (!is_given_up(expectation, bound, after)) continue;
            add(changes, CAVEAT_WEAKENED, 0, "`%s: %d` is no longer expected of %s",
                bounds[bound].key, value_of(expectation, bound),
                expectation->method ? expectation->method : "every method");
        }
    }
}

// Whether `after` has all the patterns of `before`. No patterns at all choose by other rules.
static bool only_adds_methods(const Workload *before, const Workload *after) {
    vec_each (pattern, before->methods) {
        if (!strings_contain(&after->methods, *pattern)) return false;
    }
    return before->methods.count > 0;
}

static const char *shown_value(Arena *arena, const char *value) {
    Strings words = strings_split(arena, value, "\t");
    return words.count ? arena_format(arena, "'%s'", strings_join(arena, &words, " ")) : "nothing";
}

static void compare_workloads(Changes *changes, const Case *before, const Case *after) {
    Arena *arena = changes->arena;
    Strings keys = config_changed_keys(arena, before, after);
    vec_each (name, keys) {
        if (same(*name, "methods") && only_adds_methods(&before->workload, &after->workload))
            continue;
        const CaseKey *key = config_key(*name);
        // Variables may hold what should not be in a comment on a pull request.
        if (key->type == KEY_VARIABLES) {
            add(changes, CAVEAT_CHANGED, 0, "`%s` is different", *name);
            continue;
        }
        add(changes, CAVEAT_CHANGED, 0, "`%s` went from %s to %s", *name,
            shown_value(arena, case_key_value(arena, key, before)),
            shown_value(arena, case_key_value(arena, key, after)));
    }
}

Caveats settings_changes(Arena *arena, const Case *before, const Case *after) {
    Changes changes = {arena, after};
    if (before->is_canary && (!after->is_canary || before->canary_rule != after->canary_rule))
        add(&changes, CAVEAT_WEAKENED, 0, "it is no longer a canary for %s",
            rule_name(before->canary_rule));
    if (after->is_canary && !before->is_canary)
        add(&changes, CAVEAT_DROPPED, 0, "it has become a canary, which is compared with nothing");
    if (after->min_jdk > before->min_jdk)
        add(&changes, CAVEAT_WEAKENED, 0, "`min_jdk` went up to %d, so older JDKs skip it",
            after->min_jdk);
    // A canary is judged by the default policy, and says so itself if it stops working.
    if (before->is_canary || after->is_canary) return changes.caveats;

    compare_rules(&changes, &before->policy, &after->policy);
    compare_allowances(&changes, &before->policy, &after->policy);
    compare_expectations(&changes, &before->policy, &after->policy);
    if (before->measure && !after->measure)
        add(&changes, CAVEAT_WEAKENED, 0, "`measure` is switched off");
    compare_workloads(&changes, before, after);
    return changes.caveats;
}

static bool is_kept(const Expectation *expectation, const Policy *after) {
    for (int bound = 0; bound < COUNT_OF(bounds); bound++) {
        if (is_given_up(expectation, bound, after)) return false;
    }
    return true;
}

bool policy_is_loosened(const Policy *before, const Policy *after) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (is_demoted(before, after, rule) || is_raised(before, after, rule)) return true;
        if (is_unpinned(before, after, rule)) return true;
    }
    vec_each (expectation, before->expectations) {
        if (!is_kept(expectation, after)) return true;
    }
    return false;
}

Policy policy_given_up(Arena *arena, const Policy *before, const Policy *after) {
    Policy policy = *before;
    policy.expectations = (__typeof__(policy.expectations)){0};
    vec_each (expectation, before->expectations) {
        if (!is_kept(expectation, after)) vec_push(arena, policy.expectations, *expectation);
    }
    return policy;
}
