#include "difftool/report/wording.h"

#include "difftool/report/folding.h"
#include "difftool/report/ranking.h"
#include "normalizer/names.h"

#include <assert.h>

const char *if_any(Arena *arena, const char *before, const char *text, const char *after) {
    return text && *text ? arena_format(arena, "%s%s%s", before, text, after) : "";
}

static bool are_all_identical(const Totals *totals) {
    const int *counts = totals->statuses;
    int others = counts[STATUS_CHANGED] + counts[STATUS_ADDED] + counts[STATUS_REMOVED];
    return counts[STATUS_IDENTICAL] && !others;
}

// The cases that have a clear timing, slowest first.
static CaseList timed_cases(Arena *arena, const Report *report) {
    CaseList all = ranking_of_cases(arena, report), timed = {0};
    vec_each (entry, all) {
        if (timing_is_clear(&(*entry)->timing)) vec_push(arena, timed, *entry);
    }
    return timed;
}

static bool has_changed(const CaseReport *entry) {
    vec_each (method, entry->methods) {
        if (method->status != STATUS_IDENTICAL || method->findings.count) return true;
    }
    return false;
}

// The changed cases that have no clear timing and a clear estimate, costliest first.
static CaseList estimated_cases(Arena *arena, const Report *report) {
    CaseList all = ranking_of_cases(arena, report), estimated = {0};
    vec_each (entry, all) {
        if (timing_is_clear(&(*entry)->timing) || estimated_ratio(*entry) == 1) continue;
        if (has_changed(*entry)) vec_push(arena, estimated, *entry);
    }
    return estimated;
}

const char *wording_estimate(Arena *arena, double ratio) {
    return arena_format(arena, "an estimated %s times the work", estimate_digits(arena, ratio));
}

// The case whose figure leads the verdict, or NULL. A failure leads only with a case that failed,
// and a pass with no estimate, which would read as if it were the reason.
static const CaseReport *leading_case(Arena *arena, const Report *report) {
    bool has_failed = report_verdict(report) == VERDICT_REGRESSION;
    CaseList timed = timed_cases(arena, report), estimated = estimated_cases(arena, report);
    vec_each (entry, timed) {
        if (!has_failed || case_count_findings(*entry, SEVERITY_REGRESSION)) return *entry;
    }
    vec_each (entry, estimated) {
        if ((*entry)->estimate > 1 && case_count_findings(*entry, SEVERITY_REGRESSION))
            return *entry;
    }
    return NULL;
}

// "2.4 times slower (2.3 to 2.5); ", "an estimated 2.4 times the work; ", or "".
static const char *leading_figure(Arena *arena, const Report *report) {
    const CaseReport *entry = leading_case(arena, report);
    if (!entry) return "";
    bool is_timed = timing_is_clear(&entry->timing);
    CaseList alike = (is_timed ? timed_cases : estimated_cases)(arena, report);
    return arena_format(arena, "%s%s; ",
                        is_timed ? timing_figure(arena, &entry->timing)
                                 : wording_estimate(arena, entry->estimate),
                        alike.count > 1 ? " at worst" : "");
}

static void add_estimates(Arena *arena, const Report *report, Strings *lines) {
    enum { MAX_LINES = 5 };
    CaseList cases = estimated_cases(arena, report);
    if (cases.count == 1 && cases.items[0] == leading_case(arena, report)) return;
    int more = cases.count - MAX_LINES;
    cases.count = MIN_OF(cases.count, MAX_LINES);
    vec_each (entry, cases) {
        const char *scope = if_any(arena, " (", wording_case(arena, *entry), ")");
        vec_push(arena, *lines,
                 arena_format(arena, "Estimated work%s: %s times what it was.", scope,
                              estimate_digits(arena, (*entry)->estimate)));
    }
    if (more > 0)
        vec_push(arena, *lines,
                 arena_format(arena, "... and %d more, none higher than these.", more));
}

static bool has_caveat(const Report *report, CaveatKind kind) {
    vec_each (caveat, report->caveats) {
        if (caveat->kind == kind) return true;
    }
    return false;
}

const char *wording_verdict(Arena *arena, const Report *report) {
    Totals totals = report_totals(report);
    DistinctFindings heads = distinct_findings(arena, report);
    int regressions = distinct_count(&heads, SEVERITY_REGRESSION);
    assert(!regressions == !totals.findings[SEVERITY_REGRESSION]);
    const char *figure = leading_figure(arena, report);
    Text text = text_new(arena);
    if (regressions) {
        text_format(&text, "FAIL: %s%d regression%s in the generated code.", figure, regressions,
                    plural(regressions));
    } else if (report_verdict(report) == VERDICT_UNKNOWN) {
        text_add(&text, "COULD NOT TELL: ");
        text_add(&text,
                 totals.errors ? "not everything could be checked." : "nothing was checked.");
    } else {
        text_format(&text, "PASS: %sno %s in the generated code%s.", figure,
                    are_all_identical(&totals) ? "change" : "regression",
                    totals.skipped || report->caveats.count ? " that was checked" : "");
    }
    if (has_caveat(report, CAVEAT_WEAKENED)) {
        text_add(&text, " The gate is weakened.");
    } else if (has_caveat(report, CAVEAT_CHANGED)) {
        text_add(&text, " The gate is changed.");
    }
    if (has_caveat(report, CAVEAT_DROPPED)) text_add(&text, " Some code is no longer checked.");
    if (has_caveat(report, CAVEAT_STALE)) text_add(&text, " The classes may be stale.");
    const Shard *shard = &report->shard;
    if (shard->count) text_format(&text, " This is shard %d of %d.", shard->index, shard->count);
    return text.data;
}

static void add_count(Text *list, int count, const char *one, const char *many) {
    if (!count) return;
    text_format(list, "%s%d %s", list->length ? ", " : "", count, count == 1 ? one : many);
}

static Strings totals_of(Arena *arena, const Report *report, bool with_times) {
    Totals totals = report_totals(report);
    DistinctFindings heads = distinct_findings(arena, report);
    Text methods = text_new(arena), rest = text_new(arena), line = text_new(arena);
    for (Status status = 0; status < STATUS_COUNT; status++)
        add_count(&methods, totals.statuses[status], status_name(status), status_name(status));
    add_count(&rest, distinct_count(&heads, SEVERITY_WARNING), "warning", "warnings");
    add_count(&rest, distinct_count(&heads, SEVERITY_ACCEPTED), "accepted regression",
              "accepted regressions");
    add_count(&rest, distinct_count(&heads, SEVERITY_IMPROVEMENT), "improvement", "improvements");
    add_count(&rest, totals.canaries, "canary triggered", "canaries triggered");
    add_count(&rest, totals.reused, "case reused", "cases reused");
    add_count(&rest, totals.skipped, "case skipped", "cases skipped");
    add_count(&rest, totals.errors, "error", "errors");
    if (methods.length) text_format(&line, "Methods: %s.", methods.data);
    if (rest.length) text_format(&line, "%s%s.", methods.length ? " Also " : "", rest.data);

    Strings lines = {0};
    if (line.length) vec_push(arena, lines, line.data);
    // One case's figure is in the verdict.
    enum { MAX_TIMED_LINES = 10 };
    CaseList timed = with_times ? timed_cases(arena, report) : (CaseList){0};
    for (int i = 0; timed.count > 1 && i < MIN_OF(timed.count, MAX_TIMED_LINES); i++)
        vec_push(arena, lines, wording_timing(arena, timed.items[i]));
    if (timed.count > MAX_TIMED_LINES)
        vec_push(arena, lines,
                 arena_format(arena, "... and %d more, none slower than these.",
                              timed.count - MAX_TIMED_LINES));
    add_estimates(arena, report, &lines);
    // That is worth saying only if nothing at all went unchecked.
    bool is_whole = !totals.skipped && !report->caveats.count;
    if (are_all_identical(&totals) && is_whole && report_verdict(report) == VERDICT_PASS)
        vec_push(arena, lines,
                 "No change in generated code: only addresses, registers and padding may differ, "
                 "and the order of independent instructions. "
                 "If these methods' speed changed, look elsewhere.");
    return lines;
}

Strings wording_totals(Arena *arena, const Report *report) {
    return totals_of(arena, report, true);
}

Strings wording_totals_untimed(Arena *arena, const Report *report) {
    return totals_of(arena, report, false);
}

Strings wording_notes(Arena *arena, const Report *report) {
    Map counts = {0};
    vec_each (entry, report->cases) {
        vec_each (note, entry->notes) map_tally(arena, &counts, *note);
    }
    Strings notes = {0};
    vec_each (entry, report->cases) {
        vec_each (note, entry->notes) {
            int *count = map_get(&counts, *note);
            if (!*count) continue; // an earlier case has given it
            const char *scope = wording_case(arena, entry);
            if (*count > 1) scope = arena_format(arena, "%d cases", *count);
            vec_push(arena, notes,
                     arena_format(arena, "Note%s: %s.", if_any(arena, " (", scope, ")"), *note));
            *count = 0;
        }
    }
    vec_each (note, report->notes) vec_push(arena, notes, arena_format(arena, "Note: %s.", *note));
    return notes;
}

// "case add", "cases add, sum and 7 more", or "".
static const char *list_cases(Arena *arena, const Strings *names) {
    enum { MAX_NAMED = 4 };
    if (!names->count) return "";
    Strings named = {names->items, MIN_OF(names->count, MAX_NAMED)};
    const char *list =
        arena_format(arena, "case%s %s", plural(names->count), strings_join(arena, &named, ", "));
    int more = names->count - named.count;
    return more ? arena_format(arena, "%s and %d more", list, more) : list;
}

Cautions wording_cautions(Arena *arena, const Report *report) {
    Cautions cautions = {0};
    Map cases = {0}; // by message
    for (CaveatKind kind = 0; kind < CAVEAT_KIND_COUNT; kind++) {
        vec_each (caveat, report->caveats) {
            if (caveat->kind != kind) continue;
            Strings *names = map_get(&cases, caveat->message);
            if (!names) {
                names = NEW(arena, Strings);
                map_put(arena, &cases, caveat->message, names);
                const char *path = caveat->path ? caveat->path : caveat->file;
                vec_push(arena, cautions, (Caution){caveat, path});
            }
            if (caveat->case_name) vec_push(arena, *names, caveat->case_name);
        }
    }
    vec_each (caution, cautions) {
        const Caveat *caveat = caution->caveat;
        const char *scope = list_cases(arena, map_get(&cases, caveat->message));
        caution->sentence =
            arena_format(arena, "%s%s: %s.", caveat_title(caveat->kind),
                         if_any(arena, " (", scope, ")"), name_in_java(arena, caveat->message));
    }
    return cautions;
}

Problems wording_problems(Arena *arena, const Report *report) {
    Problems problems = {0};
    vec_each (entry, report->cases) {
        vec_each (error, entry->errors)
            vec_push(arena, problems, (Problem){wording_case(arena, entry), *error});
    }
    vec_each (error, report->errors) vec_push(arena, problems, (Problem){"", *error});
    if (!problems.count && report_verdict(report) == VERDICT_UNKNOWN)
        vec_push(arena, problems,
                 (Problem){"", "nothing was checked. Check the cases' `min_jdk`, their `methods`, "
                               "and the revision."});
    return problems;
}

const char *wording_problem(Arena *arena, const Problem *problem) {
    const char *scope = if_any(arena, " (", problem->scope, ")");
    return arena_format(arena, "Not checked%s: %s", scope, problem->message);
}

const char *wording_case(Arena *arena, const CaseReport *entry) {
    if (!entry->name) return "";
    return arena_format(arena, "case %s%s", entry->name, if_any(arena, ", JDK ", entry->jdk, ""));
}

const char *wording_timing(Arena *arena, const CaseReport *entry) {
    const char *scope = if_any(arena, " (", wording_case(arena, entry), ")");
    return arena_format(arena, "Time%s: %s.", scope, timing_figure(arena, &entry->timing));
}

const char *wording_and_case(Arena *arena, const CaseReport *entry) {
    return if_any(arena, ", ", wording_case(arena, entry), "");
}

const char *wording_method(Arena *arena, const MethodReport *method) {
    return arena_format(arena, "%.*s%s", (int)strcspn(method->name, "("), method->name,
                        method->overload ? method->overload : "");
}

Strings wording_method_notes(Arena *arena, const MethodReport *method) {
    Strings notes = {0};
    vec_each (note, method->notes) vec_push(arena, notes, name_in_java(arena, *note));
    return notes;
}

const char *wording_place(Arena *arena, const char *file, int line) {
    return line ? arena_format(arena, "%s:%d", file, line) : file;
}

bool method_is_quiet(const MethodReport *method) {
    return method->status != STATUS_IDENTICAL && !method->findings.count;
}

const char *wording_quiet_method(const MethodReport *method) {
    if (method->status == STATUS_CHANGED) return "changed, with no finding";
    if (method->status != STATUS_ADDED) return "is gone";
    return method->judged ? "meets its expectations"
                          : "is new, and has nothing to be compared with";
}

bool method_only_changed(const MethodReport *method) {
    if (method->status != STATUS_CHANGED) return false;
    return !method->findings.count && !method->notes.count && !method->code.count;
}

const char *wording_crowd(Arena *arena, const Report *report) {
    enum { MOST_NAMED = 10 };
    int count = 0;
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) count += method_only_changed(method);
    }
    if (count <= MOST_NAMED) return NULL;
    return arena_format(arena, "%d methods changed, with no finding", count);
}
