// What a check says of the base's cases and settings, before anything runs.
#include "tests/unit/test.h"

#include "difftool/gate/accounting.h"
#include "difftool/gate/settings.h"

static const Config *config_of(const char *cases) {
    Text text = text_new(test_arena);
    text_format(&text, "cases: [%s]", cases);
    Config *config = NEW(test_arena, Config);
    assert_succeeds(config_parse(test_arena, "jitgate.yml", &text, config, test_error));
    return config;
}

static const char *said(const Caveats *caveats) {
    Strings lines = {0};
    vec_each (caveat, *caveats)
        vec_push(test_arena, lines,
                 arena_format(test_arena, "%s: %s", caveat_name(caveat->kind), caveat->message));
    return strings_join(test_arena, &lines, "\n");
}

#define WEAK "weakened-gate: "
#define ALLOW "{rule: new-lock, reason: r}"
static const struct {
    const char *before, *after, *said;
    bool is_loosened;
} settings[] = {
    {"", "timeout: 5, measure: true, rules: {code-growth: regression}, expect: {locks: 0}", ""},
    {"", "rules: {new-lock: off}", WEAK "the rule new-lock went from regression to off", true},
    {"rules: {code-growth: regression}", "",
     WEAK "the rule code-growth went from regression to warning", true},
    {"rules: {new-lock: regression}", "", WEAK "the rule new-lock no longer fails at any weight",
     true},
    {"", "thresholds: {slower: 90}", WEAK "the threshold of slower went from 15 to 90", true},
    {"", "thresholds: {slower: 5}", ""},
    {"allow: " ALLOW, "allow: {rule: new-lock, reason: reworded}", ""},
    {"allow: " ALLOW, "allow: [" ALLOW ", " ALLOW "]",
     WEAK "there is a new allowance for new-lock (r)"},
    {"allow: {rule: new-lock, match: x, reason: r}", "allow: " ALLOW,
     WEAK "there is a new allowance for new-lock (r)"},
    {"expect: {locks: 1, vectorized: true}", "expect: [{locks: 0}, {vectorized: 2}]", ""},
    {"expect: {locks: 0}", "expect: {locks: 1}",
     WEAK "`locks: 0` is no longer expected of every method", true},
    {"expect: {vector_bits: 256}", "expect: {method: f, vector_bits: 256}",
     WEAK "`vector_bits: 256` is no longer expected of every method", true},
    {"measure: true", "", WEAK "`measure` is switched off"},
    {"", "min_jdk: 99", WEAK "`min_jdk` went up to 99, so older JDKs skip it"},
    {"", "canary: {rule: new-lock, jvm_args: [x]}",
     "no-longer-checked: it has become a canary, which is compared with nothing"},
    {"canary: {rule: new-lock, jvm_args: [x]}", "", WEAK "it is no longer a canary for new-lock"},
    {"methods: [a]", "methods: [b, a]", ""},
    {"methods: [a, b]", "methods: [a]", "changed-gate: `methods` went from 'a b' to 'a'"},
    {"", "methods: [a]", "changed-gate: `methods` went from nothing to 'a'"},
    {"args: [big]", "args: [small]", "changed-gate: `args` went from 'big' to 'small'"},
    {"", "env: {TOKEN: secret}", "changed-gate: `env` is different"},
};

static const Case *case_with(const char *keys) {
    return config_of(arena_format(test_arena, "{name: a, source: K.java, %s}", keys))->cases.items;
}

TEST_EACH(whatever_is_more_lenient_is_named, COUNT_OF(settings)) {
    const Case *before = case_with(settings[row].before), *after = case_with(settings[row].after);
    Caveats caveats = settings_changes(test_arena, before, after);
    ck_assert_str_eq(said(&caveats), settings[row].said);
    ck_assert(policy_is_loosened(&before->policy, &after->policy) == settings[row].is_loosened);
}

#define JMH(name) "{name: " name ", jmh: b.jar}"
#define SOURCE(name, file) "{name: " name ", source: " file ".java, methods: ['" file "::f']}"
static const struct {
    const char *before, *old_names, *after, *new_names, *selector;
    const char *pairs, *gone; // "new<old"; the names in caveats
} changes[] = {
    {SOURCE("a", "A") "," SOURCE("b", "B"), "a b", SOURCE("a", "A"), "a", NULL, "", "b"},
    {SOURCE("a", "A") "," SOURCE("b", "B"), "a b", SOURCE("a", "A"), "a", "a", "", ""},
    {SOURCE("a", "A") "," SOURCE("b", "B"), "a b", SOURCE("x", "B") "," SOURCE("y", "A"), "x y",
     NULL, "x<b y<a", ""},
    {SOURCE("a", "A"), "a", SOURCE("x", "X"), "x", NULL, "x<a", ""},
    {SOURCE("a", "A") "," SOURCE("b", "B"), "a b", SOURCE("x", "X"), "x", NULL, "", "a b"},
    // Out of the group that CI runs.
    {SOURCE("g/a", "A"), "g/a", SOURCE("a", "A"), "a", "g", "a<g/a", "g/a"},
    {SOURCE("a", "A"), "a", JMH("a"), "a/B.f", NULL, "", "a"},
    {JMH("j"), "j/B.f j/B.g", JMH("j"), "j/B.f", NULL, "", "j/B.g"},
    {JMH("j"), "j/B.f j/B.g", JMH("k") "," JMH("l"), "k/B.g l/B.f", NULL, "k/B.g<j/B.g l/B.f<j/B.f",
     ""},
    {JMH("j"), "j/B.f j/B.g", JMH("j"), "j/p.B.g j/p.B.f", NULL, "j/p.B.g<j/B.g j/p.B.f<j/B.f", ""},
    {JMH("j"), "j/B.f/n=1,t=a j/B.f/n=1,t=b", JMH("k"), "k/B.f/n=2,t=b", NULL,
     "k/B.f/n=2,t=b<j/B.f/n=1,t=b", "j/B.f/n=1,t=a j/B.f/n=1,t=b"},
    {JMH("j"), "j/B.f/n=1,t=a", JMH("j"), "j/B.f/t=a,n=1", NULL, "j/B.f/t=a,n=1<j/B.f/n=1,t=a", ""},
    {JMH("j"), "j/B.f/n=1", JMH("j"), "j/B.f/n=1 j/B.f/n=2", NULL, "", ""},
    {JMH("j"), "j/B.f/n=100 j/B.f/n=9", JMH("j"), "j/B.f/n=8 j/B.f/n=200", NULL,
     "j/B.f/n=8<j/B.f/n=9 j/B.f/n=200<j/B.f/n=100", "j/B.f/n=9 j/B.f/n=100"},
};

TEST_EACH(each_case_of_the_base_is_followed_or_named, COUNT_OF(changes)) {
    Arena *arena = test_arena;
    const Config *after = config_of(changes[row].after);
    Base base = {&(CheckOptions){after}, "main", .config = config_of(changes[row].before)};
    Strings names = strings_split(arena, changes[row].old_names, " ");
    vec_each (name, names)
        vec_push(arena, base.gated, (Gated){*name, config_owner(base.config, *name)});
    Plan plan = {0};
    if (changes[row].selector) vec_push(arena, plan.selectors, changes[row].selector);
    names = strings_split(arena, changes[row].new_names, " ");
    vec_each (name, names)
        vec_push(arena, plan.listed, (Task){{*name}, config_owner(after, *name)});

    Accounting accounting = accounting_of(arena, &plan, &base);
    Strings pairs = {0};
    vec_each (task, plan.listed) {
        const char *former = accounting_former(&accounting, task).name;
        if (!same(former, task->one.name))
            vec_push(arena, pairs, arena_format(arena, "%s<%s", task->one.name, former));
    }
    ck_assert_str_eq(strings_join(arena, &pairs, " "), changes[row].pairs);
    Caveats expected = {0};
    names = strings_split(arena, changes[row].gone, " ");
    vec_each (name, names) vec_push(arena, expected, accounting_case_is_gone(arena, &base, *name));
    ck_assert_str_eq(said(&accounting.caveats), said(&expected));
}
