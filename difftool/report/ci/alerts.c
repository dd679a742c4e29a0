#include "difftool/report/ci/alerts.h"

#include "difftool/config/config.h"
#include "difftool/report/findings.h"
#include "difftool/report/page.h"
#include "difftool/report/wording.h"
#include "normalizer/names.h"

#include <inttypes.h>
#include <xxhash.h>

// Lines, bytecode indexes and the numbers of lambdas all move in harmless edits, so none is in it:
// the subject "K::add@12" counts as "K::add@".
static const char *identity_of(Arena *arena, const DistinctFinding *distinct) {
    const Finding *finding = &distinct->finding;
    // Which method is shown depends on counts that drift, so the first by name stands for them.
    const char *method = distinct->occurrences.items->method->name;
    vec_each (occurrence, distinct->occurrences) {
        if (strcmp(occurrence->method->name, method) < 0) method = occurrence->method->name;
    }
    const char *subject = finding->subject ? finding->subject : "";
    int length = (int)strlen(subject);
    while (length && is_digit(subject[length - 1])) length--;
    const char *rule = rule_name(finding->rule);
    const char *identity = arena_format(arena, "%s\n%s\n%.*s", rule, method, length, subject);
    return name_without_ordinals(arena, identity);
}

// Alerts with one identity are told apart by their order, which `occurrences` counts.
static const char *fingerprint_of(Arena *arena, Map *occurrences, const char *identity) {
    uint64_t hash = XXH3_64bits(identity, strlen(identity));
    return arena_format(arena, "%016" PRIx64 ":%d", hash, map_tally(arena, occurrences, identity));
}

Alerts alerts_of(Arena *arena, const Report *report, const char *footer) {
    Alerts alerts = {0};
    Map occurrences = {0};

    // An alert must have a place, and the config is the nearest that a problem has.
    Problems problems = wording_problems(arena, report);
    vec_each (problem, problems) {
        const char *text = visible_paragraph(arena, wording_problem(arena, problem));
        const char *identity = arena_format(arena, NOT_CHECKED "\n%s", problem->scope);
        vec_push(arena, alerts,
                 (Alert){NOT_CHECKED, SEVERITY_REGRESSION, text, CONFIG_NAME,
                         .fingerprint = fingerprint_of(arena, &occurrences, identity)});
    }

    Cautions cautions = wording_cautions(arena, report);
    vec_each (caution, cautions) {
        const Caveat *caveat = caution->caveat;
        const char *rule = caveat_name(caveat->kind);
        const char *identity = arena_format(arena, "%s\n%s", rule, caveat->message);
        vec_push(arena, alerts,
                 (Alert){rule, SEVERITY_WARNING, visible_paragraph(arena, caution->sentence),
                         caution->path, caveat->line,
                         .fingerprint = fingerprint_of(arena, &occurrences, identity)});
    }

    DistinctFindings findings = distinct_findings(arena, report);
    vec_each (distinct, findings) {
        const Finding *finding = &(*distinct)->finding;
        const MethodReport *method = (*distinct)->occurrences.items->method;
        if (finding->severity > SEVERITY_WARNING) continue;
        Strings sentences = distinct_sentences(arena, *distinct, footer);
        const char *identity = identity_of(arena, *distinct);
        vec_push(arena, alerts,
                 (Alert){rule_name(finding->rule), finding->severity,
                         visible_lines(arena, &sentences), finding_path(finding), finding->line,
                         visible_paragraph(arena, method->name),
                         fingerprint_of(arena, &occurrences, identity)});
    }
    vec_each (alert, alerts) alert->line = MAX_OF(alert->line, 1);
    return alerts;
}
