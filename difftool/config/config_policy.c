#include "difftool/config/config_policy.h"

#include "difftool/text/suggest.h"

static bool parse_rule(Yaml *yaml, const YamlEntry *entry, const char *name, Rule *rule) {
    Strings names = rule_names(yaml->arena);
    return rule_parse(name, rule) || yaml_fail(yaml, entry, "unknown rule '%s'. %s", name,
                                               suggest(yaml->arena, name, &names));
}

bool config_read_rule(Yaml *yaml, const YamlEntry *entry, Rule *rule) {
    const char *name = NULL;
    return yaml_string(yaml, entry, &name) && parse_rule(yaml, entry, name, rule);
}

static bool read_severities(Yaml *yaml, const YamlEntry *parent, Policy *policy) {
    YamlEntries entries;
    if (!yaml_mapping(yaml, parent, NULL, &entries)) return false;
    vec_each (entry, entries) {
        Rule rule = 0;
        const char *severity = NULL;
        if (!parse_rule(yaml, entry, entry->key, &rule) || !yaml_string(yaml, entry, &severity))
            return false;
        if (!is_one_of(severity, "regression warning off"))
            return yaml_fail(yaml, entry, "%s must be regression, warning or off, but it is '%s'.",
                             entry->key, severity);
        severity_parse(severity, &policy->severities[rule]);
        policy->lines[rule] = entry->line;
        policy->is_pinned[rule] = true;
    }
    return true;
}

static bool read_thresholds(Yaml *yaml, const YamlEntry *parent, Policy *policy) {
    Strings keys = {0};
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (rule_default_threshold(rule)) vec_push(yaml->arena, keys, rule_name(rule));
    }
    YamlEntries entries;
    if (!yaml_mapping(yaml, parent, strings_join(yaml->arena, &keys, " "), &entries)) return false;
    vec_each (entry, entries) {
        Rule rule = 0;
        if (!parse_rule(yaml, entry, entry->key, &rule)) return false;
        if (!yaml_number(yaml, entry, 1, &policy->thresholds[rule])) return false;
        policy->lines[rule] = entry->line;
    }
    return true;
}

static bool read_allowance(Yaml *yaml, const YamlEntry *item, Policy *policy) {
    Allowance allowance = {.rule = RULE_COUNT, .line = item->line};
    YamlEntries entries;
    if (!yaml_mapping(yaml, item, "rule method match reason", &entries)) return false;
    vec_each (entry, entries) {
        const char **text = same(entry->key, "method") ? &allowance.method : &allowance.reason;
        if (same(entry->key, "match")) text = &allowance.match;
        if (!(same(entry->key, "rule") ? config_read_rule(yaml, entry, &allowance.rule)
                                       : yaml_string(yaml, entry, text)))
            return false;
    }
    if (allowance.rule == RULE_COUNT || !allowance.reason || !*allowance.reason)
        return yaml_fail(yaml, item,
                         "an allowance needs a `rule` and a `reason`. Add what is missing.");
    vec_push(yaml->arena, policy->allowances, allowance);
    return true;
}

static bool read_expected_value(Yaml *yaml, const YamlEntry *entry, Expectation *expectation) {
    if (same(entry->key, "method")) return yaml_string(yaml, entry, &expectation->method);
    if (same(entry->key, "vector_bits"))
        return yaml_number(yaml, entry, 1, &expectation->vector_bits);
    if (same(entry->key, "bounds_checks"))
        return yaml_number(yaml, entry, 0, &expectation->bounds_checks);
    if (same(entry->key, "allocations"))
        return yaml_number(yaml, entry, 0, &expectation->allocations);
    if (same(entry->key, "locks")) return yaml_number(yaml, entry, 0, &expectation->locks);
    if (same(entry->key, "calls")) return yaml_number(yaml, entry, 0, &expectation->calls);
    expectation->vectorized_loops = 1;
    return yaml_is_true(entry) || yaml_number(yaml, entry, 1, &expectation->vectorized_loops) ||
           yaml_fail(yaml, entry, "vectorized must be true, or the number of loops that must be.");
}

static bool read_expectation(Yaml *yaml, const YamlEntry *item, Policy *policy) {
    Expectation expectation = {.bounds_checks = UNLIMITED,
                               .allocations = UNLIMITED,
                               .locks = UNLIMITED,
                               .calls = UNLIMITED,
                               .line = item->line};
    YamlEntries entries;
    if (!yaml_mapping(yaml, item,
                      "method vectorized vector_bits bounds_checks allocations locks calls",
                      &entries))
        return false;
    vec_each (entry, entries) {
        if (!read_expected_value(yaml, entry, &expectation)) return false;
    }
    if (entries.count == (expectation.method != NULL))
        return yaml_fail(yaml, item,
                         "this expectation expects nothing. Add a key such as `vectorized: true`.");
    vec_push(yaml->arena, policy->expectations, expectation);
    return true;
}

bool config_read_policy(Yaml *yaml, const YamlEntry *entry, Policy *policy) {
    if (same(entry->key, "rules")) return read_severities(yaml, entry, policy);
    if (same(entry->key, "thresholds")) return read_thresholds(yaml, entry, policy);
    bool (*read_item)(Yaml *, const YamlEntry *, Policy *) =
        same(entry->key, "allow") ? read_allowance : read_expectation;
    YamlEntries items;
    if (!yaml_is_list(entry)) return read_item(yaml, entry, policy);
    if (!yaml_list(yaml, entry, &items)) return false;
    vec_each (item, items) {
        if (!read_item(yaml, item, policy)) return false;
    }
    return true;
}
