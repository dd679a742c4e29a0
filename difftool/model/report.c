#include "difftool/model/report.h"

Totals report_totals(const Report *report) {
    Totals totals = {.errors = report->errors.count};
    vec_each (entry, report->cases) {
        totals.errors += entry->errors.count;
        totals.skipped += entry->skipped;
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
    // One shard may have been dealt nothing to judge. The merged report still must have something.
    return totals.errors || (!totals.judged && !totals.canaries && report->shard.count < 2)
               ? VERDICT_UNKNOWN
               : VERDICT_PASS;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"pass", "fail", "unknown"};
    return names[verdict];
}

const char *status_name(Status status) {
    static const char *const names[] = {"identical", "changed", "added", "removed"};
    return names[status];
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

const Finding *case_find_finding(const CaseReport *report, const char *method,
                                 const Finding *finding) {
    const MethodReport *there = case_find_method(report, method);
    for (int i = 0; there && i < there->findings.count; i++) {
        const Finding *other = &there->findings.items[i];
        bool same_direction = (other->severity == SEVERITY_IMPROVEMENT) ==
                              (finding->severity == SEVERITY_IMPROVEMENT);
        if (other->rule == finding->rule && same_direction &&
            same(other->subject, finding->subject))
            return other;
    }
    return NULL;
}

static bool has_rule(const MethodReport *method, Rule rule, Severity severity) {
    for (int i = 0; method && i < method->findings.count; i++) {
        if (method->findings.items[i].rule == rule &&
            method->findings.items[i].severity == severity)
            return true;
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
            for (int i = 0; finding->severity == severity && i < b->methods.count; i++) {
                if (is_same_method(ours, &b->methods.items[i]) &&
                    has_rule(&b->methods.items[i], finding->rule, severity))
                    return true;
            }
        }
    }
    return false;
}

const char *finding_key(Arena *arena, const Finding *finding) {
    return arena_format(arena, "%s %s", rule_name(finding->rule), finding->subject);
}

#define own_items(arena, vec)                                                                      \
    ((vec).items = arena_copy(arena, (vec).items,                                                  \
                              (size_t)((vec).capacity = (vec).count) * sizeof *(vec).items))

static void own(Arena *arena, const char **text) {
    if (*text) *text = arena_string(arena, *text);
}

static void own_strings(Arena *arena, Strings *strings) {
    own_items(arena, *strings);
    vec_each (text, *strings) own(arena, text);
}

static void own_lines(Arena *arena, DiffLines *lines) {
    own_items(arena, *lines);
    vec_each (line, *lines) own(arena, &line->text);
}

static void own_side(Arena *arena, CodeSide *side) {
    own_items(arena, side->blocks);
    vec_each (block, side->blocks) {
        own(arena, &block->label);
        own(arena, &block->title);
        own_items(arena, block->successors);
    }
    own_items(arena, side->lines);
    vec_each (line, side->lines) {
        own(arena, &line->file);
        own(arena, &line->text);
    }
}

static void own_view(Arena *arena, CodeView *view) {
    own(arena, &view->title);
    own_items(arena, view->rows);
    for (SideIndex side = OLD; side < SIDES; side++) {
        own_side(arena, &view->sides[side]);
        vec_each (row, view->rows) own(arena, &row->cells[side].text);
    }
}

static void own_finding(Arena *arena, Finding *finding) {
    const char **texts[] = {&finding->subject, &finding->message, &finding->file,
                            &finding->path,    &finding->fix,     &finding->accepted};
    for (int i = 0; i < COUNT_OF(texts); i++) own(arena, texts[i]);
    own_strings(arena, &finding->causes);
    own_lines(arena, &finding->source);
    own_lines(arena, &finding->code);
    own_view(arena, &finding->view);
}

static void own_method(Arena *arena, MethodReport *method) {
    own(arena, &method->name);
    own(arena, &method->old_fingerprint);
    own(arena, &method->new_fingerprint);
    own_strings(arena, &method->notes);
    own_lines(arena, &method->code);
    own_lines(arena, &method->inlining);
    own_items(arena, method->bodies);
    vec_each (body, method->bodies) own_view(arena, body);
    own_items(arena, method->findings);
    vec_each (finding, method->findings) own_finding(arena, finding);
}

MethodReport method_report_copy(Arena *arena, const MethodReport *method) {
    MethodReport copy = *method;
    own_method(arena, &copy);
    return copy;
}

CaseReport case_report_copy(Arena *arena, const CaseReport *report) {
    CaseReport copy = *report;
    const char **texts[] = {&copy.name, &copy.old, &copy.new, &copy.jdk, &copy.profile};
    for (int i = 0; i < COUNT_OF(texts); i++) own(arena, texts[i]);
    own_strings(arena, &copy.notes);
    own_strings(arena, &copy.errors);
    own_items(arena, copy.allowances_used);
    own_items(arena, copy.methods);
    vec_each (method, copy.methods) own_method(arena, method);
    return copy;
}
