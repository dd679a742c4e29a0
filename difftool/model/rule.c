#include "difftool/model/rule.h"

#define AS_ROW(enumerator, detector, ...) {__VA_ARGS__},
static const struct {
    const char *name;
    Severity severity;
    int threshold, rank;
    const char *summary;
} rules[] = {RULES(AS_ROW)};

const char *rule_name(Rule rule) { return rules[rule].name; }

const char *rule_summary(Rule rule) { return rules[rule].summary; }

Severity rule_default_severity(Rule rule) { return rules[rule].severity; }

int rule_default_threshold(Rule rule) { return rules[rule].threshold; }

int rule_rank(Rule rule) { return rules[rule].rank; }

bool rule_parse(const char *name, Rule *rule) {
    for (*rule = 0; *rule < RULE_COUNT; (*rule)++) {
        if (same(rule_name(*rule), name)) return true;
    }
    return false;
}

Strings rule_names(Arena *arena) {
    Strings names = {0};
    for (Rule rule = 0; rule < RULE_COUNT; rule++) vec_push(arena, names, rule_name(rule));
    return names;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"regression", "warning", "accepted", "improvement", "off"};
    return names[severity];
}

bool severity_parse(const char *name, Severity *severity) {
    for (*severity = 0; *severity < SEVERITY_COUNT; (*severity)++) {
        if (same(severity_name(*severity), name)) return true;
    }
    return false;
}
