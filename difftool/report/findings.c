#include "difftool/report/findings.h"

#include "difftool/report/ranking.h"
#include "difftool/report/wording.h"

#include <assert.h>

const char *finding_path(const Finding *finding) {
    return finding->path ? finding->path : finding->file;
}

DistinctFindings distinct_findings(Arena *arena, const Report *report) {
    Map by_key = {0};
    VEC(DistinctFinding *) in_order = {0};
    CaseList cases = ranking_of_cases(arena, report);
    vec_each (entry, cases) {
        const char *title = wording_case(arena, *entry);
        vec_each (method, (*entry)->methods) {
            vec_each (finding, method->findings) {
                const char *key = arena_format(arena, "%s\n%d %d %d\n%s\n%s", method->name,
                                               finding->rule, finding->severity, finding->line,
                                               finding_path(finding), finding->message);
                DistinctFinding *distinct = map_get(&by_key, key);
                if (!distinct) {
                    distinct = NEW(arena, DistinctFinding);
                    *distinct = (DistinctFinding){finding, method};
                    map_put(arena, &by_key, key, distinct);
                    vec_push(arena, in_order, distinct);
                }
                if (*title) strings_add_once(arena, &distinct->cases, title);
            }
        }
    }

    DistinctFindings sorted = {0};
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        // The measured ones lead, since they say what the others cost.
        for (int is_measured = 1; is_measured >= 0; is_measured--) {
            vec_each (distinct, in_order) {
                const Finding *finding = (*distinct)->finding;
                if (finding->severity == severity && (finding->rule == RULE_SLOWER) == is_measured)
                    vec_push(arena, sorted, **distinct);
            }
        }
    }
    return sorted;
}

const char *distinct_cases(Arena *arena, const DistinctFinding *distinct) {
    enum { MAX_NAMED = 4 };
    Strings named = {distinct->cases.items, MIN_OF(distinct->cases.count, MAX_NAMED)};
    const char *list = strings_join(arena, &named, "; ");
    int more = distinct->cases.count - named.count;
    return more ? arena_format(arena, "%s; and %d more", list, more) : list;
}

Strings finding_reasons(Arena *arena, const MethodReport *method, const Finding *finding) {
    Strings reasons = {0};
    if (finding->caused_by != NO_CAUSE) {
        assert(finding->caused_by < method->findings.count);
        const Finding *cause = &method->findings.items[finding->caused_by];
        vec_push(arena, reasons, arena_format(arena, "Why: %s.", cause->message));
    }
    vec_each (cause, finding->causes)
        vec_push(arena, reasons, arena_format(arena, "Why: %s.", *cause));
    if (finding->accepted)
        vec_push(arena, reasons, arena_format(arena, "Accepted: %s", finding->accepted));
    if (finding->fix) vec_push(arena, reasons, arena_format(arena, "Fix: %s", finding->fix));
    return reasons;
}

Strings distinct_sentences(Arena *arena, const DistinctFinding *distinct, const char *footer) {
    const Finding *finding = distinct->finding;
    const char *method = wording_method(arena, distinct->method->name);
    const char *cases = if_any(arena, ", ", distinct_cases(arena, distinct), "");
    Strings sentences = {0}, reasons = finding_reasons(arena, distinct->method, finding);
    vec_push(arena, sentences,
             arena_format(arena, "In %s%s: %s.", method, cases, finding->message));
    strings_append(arena, &sentences, &reasons);
    if (footer && finding->severity == SEVERITY_REGRESSION) vec_push(arena, sentences, footer);
    return sentences;
}

Strings unified_diff(Arena *arena, const DiffLines *lines) {
    bool is_source = false;
    vec_each (line, *lines) is_source |= line->number > 0;
    Strings texts = {0};
    vec_each (line, *lines) {
        if (line->kind == LINE_TITLE) {
            vec_push(arena, texts, arena_format(arena, "@@ %s @@", line->text));
            continue;
        }
        // A removed line has no number, and "%5.0d" prints 0 as blanks.
        const char *number = is_source ? arena_format(arena, "%5.0d | ", line->number) : " ";
        vec_push(arena, texts,
                 arena_format(arena, "%c%c%s%s", (char)line->kind, line->marked ? '>' : ' ', number,
                              line->text));
    }
    return texts;
}
