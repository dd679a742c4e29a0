#include "difftool/report/wording.h"

static bool are_all_identical(const Totals *totals) {
    return totals->statuses[STATUS_IDENTICAL] && !totals->statuses[STATUS_CHANGED] &&
           !totals->statuses[STATUS_ADDED] && !totals->statuses[STATUS_REMOVED];
}

static const char *outcome(Arena *arena, const Report *report) {
    Totals totals = report_totals(report);
    int regressions = totals.findings[SEVERITY_REGRESSION];
    if (regressions)
        return arena_format(arena, "FAIL: %d regression%s in the generated code.", regressions,
                            plural(regressions));
    if (report_verdict(report) == VERDICT_UNKNOWN)
        return arena_format(arena, "COULD NOT TELL: %s.",
                            totals.errors ? "not everything could be checked"
                                          : "nothing was checked");
    return arena_format(arena, "PASS: no %s in the generated code%s.",
                        are_all_identical(&totals) ? "change" : "regression",
                        totals.skipped ? " that was checked" : "");
}

const char *wording_verdict(Arena *arena, const Report *report) {
    const Shard *shard = &report->shard;
    if (!shard->count) return outcome(arena, report);
    return arena_format(arena, "%s This is shard %d of %d.", outcome(arena, report), shard->index,
                        shard->count);
}

const char *wording_all_clear(const Report *report) {
    Totals totals = report_totals(report);
    if (!are_all_identical(&totals) || totals.skipped || report_verdict(report) != VERDICT_PASS)
        return NULL;
    return "No change in generated code: only addresses, registers and padding may differ. If "
           "these methods' speed changed, look elsewhere.";
}

static void add_count(Arena *arena, Strings *parts, int count, const char *one, const char *many) {
    if (count)
        vec_push(arena, *parts, arena_format(arena, "%d %s", count, count == 1 ? one : many));
}

const char *wording_totals(Arena *arena, const Report *report) {
    Totals totals = report_totals(report);
    Strings methods = {0}, rest = {0};
    for (Status status = 0; status < STATUS_COUNT; status++)
        add_count(arena, &methods, totals.statuses[status], status_name(status),
                  status_name(status));
    add_count(arena, &rest, totals.findings[SEVERITY_WARNING], "warning", "warnings");
    add_count(arena, &rest, totals.findings[SEVERITY_ACCEPTED], "accepted regression",
              "accepted regressions");
    add_count(arena, &rest, totals.findings[SEVERITY_IMPROVEMENT], "improvement", "improvements");
    add_count(arena, &rest, totals.canaries, "canary triggered", "canaries triggered");
    add_count(arena, &rest, totals.skipped, "case skipped", "cases skipped");
    add_count(arena, &rest, totals.errors, "error", "errors");
    Text text = text_new(arena);
    if (methods.count) text_format(&text, "Methods: %s.", strings_join(arena, &methods, ", "));
    if (rest.count)
        text_format(&text, "%s%s.", methods.count ? " Also " : "",
                    strings_join(arena, &rest, ", "));
    return text.data;
}

const char *wording_method(Arena *arena, const char *name) {
    return arena_slice(arena, name, name + strcspn(name, "("));
}

const char *wording_case(Arena *arena, const CaseReport *entry) {
    if (!entry->name) return "";
    return entry->jdk ? arena_format(arena, "case %s, JDK %s", entry->name, entry->jdk)
                      : arena_format(arena, "case %s", entry->name);
}

const char *wording_place(Arena *arena, const char *file, int line) {
    return line ? arena_format(arena, "%s:%d", file, line) : file;
}

const char *wording_quiet_method(Arena *arena, const MethodReport *method) {
    if (method->status == STATUS_CHANGED)
        return arena_format(arena, "changed in %d of %d blocks, with no finding",
                            method->changed_blocks, method->blocks);
    if (method->status == STATUS_ADDED)
        return method->judged ? "meets its expectations"
                              : "is new, and has nothing to be compared with";
    return "is gone";
}

static const char *scoped_note(Arena *arena, const char *scope, const char *note) {
    return *scope ? arena_format(arena, "Note (%s): %s.", scope, note)
                  : arena_format(arena, "Note: %s.", note);
}

Strings wording_notes(Arena *arena, const Report *report) {
    Map counts = {0};
    Strings notes = {0};
    vec_each (entry, report->cases) {
        vec_each (note, entry->notes) map_tally(arena, &counts, *note);
    }
    vec_each (entry, report->cases) {
        vec_each (note, entry->notes) {
            int *count = map_get(&counts, *note);
            const char *scope =
                *count > 1 ? arena_format(arena, "%d cases", *count) : wording_case(arena, entry);
            if (*count) vec_push(arena, notes, scoped_note(arena, scope, *note));
            *count = 0;
        }
    }
    vec_each (note, report->notes) vec_push(arena, notes, scoped_note(arena, "", *note));
    return notes;
}
