#include "difftool/model/report.h"

#include "normalizer/names.h"

Totals report_totals(const Report *report) {
    Totals totals = {.errors = report->errors.count};
    vec_each (entry, report->cases) {
        totals.errors += entry->errors.count;
        totals.skipped += entry->skipped;
        totals.reused += entry->is_reused;
        totals.canaries += entry->canary_triggered;
        vec_each (method, entry->methods) {
            totals.statuses[method->status]++;
            totals.judged += method->judged;
            vec_each (finding, method->findings) totals.findings[finding->severity]++;
        }
    }
    return totals;
}

Verdict report_verdict(const Report *report) {
    Totals totals = report_totals(report);
    if (totals.findings[SEVERITY_REGRESSION]) return VERDICT_REGRESSION;
    if (totals.errors) return VERDICT_UNKNOWN;
    // One shard may have been dealt nothing to judge. The merged report still must have something.
    if (report->shard.count > 1) return VERDICT_PASS;
    return totals.judged || totals.canaries ? VERDICT_PASS : VERDICT_UNKNOWN;
}

bool report_is_qualified(const Report *report) {
    return report->caveats.count && report_verdict(report) == VERDICT_PASS;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"pass", "fail", "unknown"};
    return names[verdict];
}

#define AS_NAME(enumerator, name) name,

const char *verdict_step_name(VerdictStep step) {
    static const char *const names[] = {NULL, VERDICT_STEPS(AS_NAME)};
    return names[step];
}

const char *status_name(Status status) {
    static const char *const names[] = {"identical", "changed", "added", "removed"};
    return names[status];
}

void case_add_note(Arena *arena, CaseReport *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vec_push(arena, report->notes, arena_vformat(arena, format, arguments));
    va_end(arguments);
}

int case_count_findings(const CaseReport *report, Severity severity) {
    int count = 0;
    vec_each (method, report->methods) {
        vec_each (finding, method->findings) count += finding->severity == severity;
    }
    return count;
}

const MethodReport *case_find_method(const CaseReport *report, const char *name) {
    vec_each (method, report->methods) {
        if (same(method->name, name)) return method;
    }
    return NULL;
}

static bool has_rule(const MethodReport *method, Rule rule, Severity severity) {
    vec_each (finding, method->findings) {
        if (finding->rule == rule && finding->severity == severity) return true;
    }
    return false;
}

bool case_fails_by_timing(const CaseReport *report) {
    vec_each (method, report->methods) {
        if (has_rule(method, RULE_SLOWER, SEVERITY_REGRESSION)) return true;
    }
    return false;
}

void method_drop_finding(MethodReport *method, Finding *finding) {
    int index = (int)(finding - method->findings.items);
    method->findings.count--;
    memmove(finding, finding + 1, (size_t)(method->findings.count - index) * sizeof *finding);
    vec_each (other, method->findings) {
        if (other->caused_by == index) other->caused_by = NO_CAUSE;
        if (other->caused_by > index) other->caused_by--;
    }
}

bool method_has_loss(const MethodReport *method, const Finding *loss) {
    if (!method) return false;
    vec_each (other, method->findings) {
        if (other->observed.is_improvement) continue;
        if (other->rule == loss->rule && same(other->subject, loss->subject)) return true;
    }
    return false;
}

// A method that was renamed on the way is known by the fingerprint of the old side that both share.
static bool is_same_method(const MethodReport *a, const MethodReport *b) {
    return same(a->name, b->name) ||
           (a->old_fingerprint && same(a->old_fingerprint, b->old_fingerprint));
}

bool case_shares_finding(const CaseReport *a, const CaseReport *b, Severity severity) {
    vec_each (ours, a->methods) {
        vec_each (finding, ours->findings) {
            if (finding->severity != severity) continue;
            vec_each (theirs, b->methods) {
                if (is_same_method(ours, theirs) && has_rule(theirs, finding->rule, severity))
                    return true;
            }
        }
    }
    return false;
}

const char *finding_key(Arena *arena, const Finding *finding) {
    return arena_format(arena, "%s %s", rule_name(finding->rule), finding->subject);
}

const char *call_fate_name(CallFate fate) {
#define AS_NAME_OF_FATE(enumerator, name) name,
    static const char *const names[] = {CALL_FATES(AS_NAME_OF_FATE)};
    return names[fate];
}

static const char *bare_name(Arena *arena, const MethodReport *method) {
    return arena_slice(arena, method->name, method->name + strcspn(method->name, "("));
}

static const char *name_with(Arena *arena, const MethodReport *method, TypeDetail detail) {
    const char *types = name_parameter_list(arena, strchr(method->name, '('), detail, NULL);
    return arena_format(arena, "%s %s", bare_name(arena, method), types ? types : "");
}

static bool is_shared(const Map *counts, const char *name) {
    return *(const int *)map_get(counts, name) > 1;
}

void report_name_overloads(Arena *arena, Report *report) {
    Arena scratch = {0};
    Map seen = {0}, counts = {0}; // how many methods answer to each way of naming one
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            if (!strchr(method->name, '(') || map_tally(&scratch, &seen, method->name) > 1)
                continue;
            map_tally(&scratch, &counts, bare_name(&scratch, method));
            for (TypeDetail detail = 0; detail < TYPES_IN_FULL; detail++)
                map_tally(&scratch, &counts, name_with(&scratch, method, detail));
        }
    }
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            const char *descriptor = strchr(method->name, '(');
            if (!descriptor || !is_shared(&counts, bare_name(&scratch, method))) continue;
            // A bridge method differs in its result alone, and two classes may have one simple
            // name.
            TypeDetail detail = TYPES_SIMPLE;
            while (detail < TYPES_IN_FULL &&
                   is_shared(&counts, name_with(&scratch, method, detail)))
                detail++;
            method->overload = name_parameter_list(arena, descriptor, detail, NULL);
        }
    }
    arena_free(&scratch);
}
