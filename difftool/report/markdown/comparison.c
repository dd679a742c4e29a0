// A comparison as Markdown: the verdict, a table of the findings, and then each of them in full.
#include "difftool/report/markdown/markdown.h"

#include "difftool/os/files.h"
#include "difftool/report/findings.h"
#include "difftool/report/summary.h"

// What is kept when room is short, most important first. The first few regressions and errors are
// kept whole, so that a long table cannot crowd out every reason.
enum {
    PRIORITY_FIRST_FEW = 1,
    PRIORITY_FIRST_LISTINGS,
    PRIORITY_REGRESSION_ROW,
    PRIORITY_ERROR,
    PRIORITY_CAVEAT,
    PRIORITY_REGRESSION,
    PRIORITY_WARNING_ROW,
    PRIORITY_REGRESSION_LISTING,
    PRIORITY_WARNING,
    PRIORITY_OTHER_ROW,
    PRIORITY_NOTE,
    PRIORITY_OTHER,
    PRIORITY_QUIET_METHOD,
    PRIORITY_OTHER_LISTING
};

enum { FIRST_FEW = 5 };

static const char *const severity_labels[SEVERITY_COUNT] = {"❌ Regression", "⚠️ Warning",
                                                            "☑️ Accepted", "🚀 Improvement"};

// Those of the three blocks that a finding has.
typedef struct {
    int row, details, listing;
} Priorities;

// The regressions come first in `rank`.
static Priorities priorities_of(const DistinctFinding *head, int rank) {
    Severity severity = head->finding.severity;
    if (severity == SEVERITY_WARNING)
        return (Priorities){PRIORITY_WARNING_ROW, PRIORITY_WARNING, PRIORITY_OTHER_LISTING};
    if (severity != SEVERITY_REGRESSION)
        return (Priorities){PRIORITY_OTHER_ROW, PRIORITY_OTHER, PRIORITY_OTHER_LISTING};
    if (rank < FIRST_FEW)
        return (Priorities){PRIORITY_FIRST_FEW, PRIORITY_FIRST_FEW, PRIORITY_FIRST_LISTINGS};
    return (Priorities){PRIORITY_REGRESSION_ROW, PRIORITY_REGRESSION, PRIORITY_REGRESSION_LISTING};
}

// "`K::add`, case add, JDK 21.0.5"
static const char *method_in(Arena *arena, const MethodReport *method, const char *cases) {
    const char *name = markdown_code(arena, wording_method(arena, method));
    return arena_format(arena, "%s%s", name, if_any(arena, ", ", markdown_prose(arena, cases), ""));
}

// The table has no folders and no packages, since a long name would squeeze the other columns.
static void add_table(Comment *comment, const DistinctFindings *all) {
    Arena *arena = comment->arena;
    DistinctFindings listed = summary_choose(arena, all, INT32_MAX, INT32_MAX);
    Strings headings = {0};
    Ints costs = {0};
    vec_push(arena, headings, "Result");
    for (CostKind kind = 0; kind < COST_COUNT; kind++) {
        if (!summary_has_cost(arena, &listed, kind)) continue;
        vec_push(arena, costs, (int)kind);
        vec_push(arena, headings, summary_cost_heading(kind));
    }
    Strings others = strings_split(arena, "Where,Method,What changed", ",");
    strings_append(arena, &headings, &others);
    const char *head = markdown_table_head(arena, &headings);
    for (int rank = 0; rank < listed.count; rank++) {
        const DistinctFinding *distinct = listed.items[rank];
        const Finding *finding = &distinct->finding;
        const char *what = arena_format(arena, "%s%s", finding_gist(arena, finding),
                                        distinct_and_more(arena, distinct));
        const char *place = wording_place(arena, path_name(finding_path(finding)), finding->line);
        Strings cells = {0};
        vec_push(arena, cells, severity_labels[finding->severity]);
        vec_each (kind, costs)
            vec_push(arena, cells, summary_cost(arena, distinct, (CostKind)*kind));
        vec_push(arena, cells, markdown_code(arena, place));
        vec_push(arena, cells, markdown_code(arena, distinct_method(arena, distinct)));
        vec_push(arena, cells, markdown_prose(arena, what));
        const char *row = markdown_row(arena, &cells);
        comment_add(comment,
                    (CommentBlock){priorities_of(distinct, rank).row, "table row", row, head});
    }
}

static void add_listing(Comment *comment, int priority, const char *title, const DiffLines *code) {
    if (!code->count) return;
    Strings lines = unified_diff(comment->arena, code);
    const char *listing = markdown_collapsed(comment->arena, title, "diff", &lines);
    comment_add(comment, (CommentBlock){priority, "listing", listing});
}

// A long list loses its middle, since the last reasons say how to fix it.
static void add_reasons(Text *text, const Strings *reasons) {
    enum { HEAD = 4, TAIL = 2 };
    int omitted = reasons->count - HEAD - TAIL;
    for (int i = 0; i < reasons->count; i++) {
        if (i == HEAD && omitted > 0) {
            text_format(text, "\n... and %d more.\n", omitted);
            i += omitted;
        }
        text_format(text, "\n%s\n", markdown_prose(text->arena, reasons->items[i]));
    }
}

static void add_sequels(Text *text, const DistinctFinding *head) {
    enum { MAX_ITEMS = 8, MAX_REASONS = 2 };
    Arena *arena = text->arena;
    Sequels sequels = distinct_sequels(arena, head);
    if (sequels.count) text_add(text, "\n");
    int more = sequels.count - MAX_ITEMS;
    sequels.count = MIN_OF(sequels.count, MAX_ITEMS);
    vec_each (sequel, sequels) {
        text_format(text, "- %s\n", markdown_prose(arena, sequel->text));
        sequel->reasons.count = MIN_OF(sequel->reasons.count, MAX_REASONS);
        vec_each (reason, sequel->reasons)
            text_format(text, "  - %s\n", markdown_prose(arena, *reason));
    }
    if (more > 0) text_format(text, "- and %d more\n", more);
}

static void add_in_brief(Comment *comment, const DistinctFindings *all) {
    BriefFindings brief = distinct_in_brief(comment->arena, all);
    if (!brief.lines.count) return;
    const char *list = markdown_collapsed(comment->arena, brief.title, "text", &brief.lines);
    comment_add(comment, (CommentBlock){PRIORITY_WARNING, "listing", list});
}

static void add_findings(Comment *comment, const DistinctFindings *all, Severity severity) {
    Arena *arena = comment->arena;
    for (int rank = 0; rank < all->count; rank++) {
        const DistinctFinding *distinct = all->items[rank];
        const Finding *finding = &distinct->finding;
        const Occurrence *shown = distinct->occurrences.items;
        if (finding->severity != severity || distinct->is_brief) continue;
        Text text = text_new(arena);
        const char *place = wording_place(arena, finding_path(finding), finding->line);
        text_format(&text, "#### %s: %s\n\n%s in %s (%s)%s\n", severity_labels[severity],
                    markdown_prose(arena, finding->message), markdown_code(arena, place),
                    method_in(arena, shown->method, wording_case(arena, shown->entry)),
                    markdown_code(arena, rule_name(finding->rule)),
                    if_any(arena, "; also in ",
                           markdown_prose(arena, distinct_others(arena, distinct)), ""));
        Strings source = unified_diff(arena, &finding->source);
        if (source.count) text_format(&text, "\n%s", markdown_block(arena, "diff", &source));
        Strings reasons = distinct_reasons(arena, distinct);
        add_reasons(&text, &reasons);
        add_sequels(&text, distinct);
        Priorities priorities = priorities_of(distinct, rank);
        comment_add(comment, (CommentBlock){priorities.details, "explanation", text.data});
        add_listing(comment, priorities.listing, "Machine code", &finding->code);
    }
    if (severity == SEVERITY_WARNING) add_in_brief(comment, all);
}

void markdown_findings(Comment *comment, const CaseReport *entry, Severity severity) {
    DistinctFindings all = distinct_findings_of_case(comment->arena, entry);
    add_findings(comment, &all, severity);
}

// After its first line, a problem quotes what a failed workload printed.
static void add_problems(Comment *comment, const Report *report) {
    Arena *arena = comment->arena;
    Problems problems = wording_problems(arena, report);
    vec_each (problem, problems) {
        bool is_early = problem - problems.items < FIRST_FEW;
        Strings lines = strings_split(arena, wording_problem(arena, problem), "\n");
        const char *text = arena_format(arena, "❓ %s\n", markdown_prose(arena, lines.items[0]));
        int priority = is_early ? PRIORITY_FIRST_FEW : PRIORITY_ERROR;
        comment_add(comment, (CommentBlock){priority, "error", text});
        if (lines.count == 1) continue;
        text = markdown_block(arena, "text", &(Strings){lines.items + 1, lines.count - 1});
        priority = is_early ? PRIORITY_FIRST_LISTINGS : PRIORITY_REGRESSION_LISTING;
        comment_add(comment, (CommentBlock){priority, "listing", text});
    }
}

static void add_caveats(Comment *comment, const Report *report) {
    Arena *arena = comment->arena;
    Cautions cautions = wording_cautions(arena, report);
    vec_each (caution, cautions) {
        const char *text =
            arena_format(arena, "⚠️ %s\n", markdown_prose(arena, caution->sentence));
        int priority = caution - cautions.items < FIRST_FEW ? PRIORITY_FIRST_FEW : PRIORITY_CAVEAT;
        comment_add(comment, (CommentBlock){priority, "caveat", text});
    }
}

// What the findings have not said of a method: that it changed without one, its notes, its code.
static void add_method(Comment *comment, const CaseReport *entry, const MethodReport *method) {
    Arena *arena = comment->arena;
    Strings remarks = {0}, notes = wording_method_notes(arena, method);
    if (method_is_quiet(method)) vec_push(arena, remarks, wording_quiet_method(method));
    strings_append(arena, &remarks, &notes);
    if (!remarks.count && !method->code.count) return;
    const char *name = method_in(arena, method, wording_case(arena, entry));
    const char *said = markdown_prose(arena, strings_join(arena, &remarks, "; "));
    const char *text = arena_format(arena, "- %s%s\n", name, if_any(arena, ": ", said, ""));
    comment_add(comment, (CommentBlock){PRIORITY_QUIET_METHOD, "method", text, markdown_list_head});
    add_listing(comment, PRIORITY_OTHER_LISTING, "All of the machine code", &method->code);
}

static void add_methods(Comment *comment, const Report *report) {
    Arena *arena = comment->arena;
    const char *crowd = wording_crowd(arena, report);
    Strings names = {0};
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) {
            if (crowd && method_only_changed(method)) {
                vec_push(arena, names,
                         arena_format(arena, "%s%s", wording_method(arena, method),
                                      wording_and_case(arena, entry)));
            } else {
                add_method(comment, entry, method);
            }
        }
    }
    if (!crowd) return;
    const char *list = markdown_collapsed(arena, crowd, "text", &names);
    comment_add(comment, (CommentBlock){PRIORITY_QUIET_METHOD, "listing", list});
}

void markdown_report(Page *page, const Report *report, const char *footer) {
    static const char *const verdict_marks[] = {"✅", "❌", "❓"};
    Arena *arena = page->text.arena;
    Comment comment = {arena};
    Verdict verdict = report_verdict(report);
    const char *headline = wording_verdict(arena, report);
    const char *mark = report_is_qualified(report) ? "⚠️" : verdict_marks[verdict];
    comment_paragraph(&comment, "### %s jitgate %s", mark, headline);
    Strings totals = wording_totals(arena, report);
    vec_each (line, totals) comment_paragraph(&comment, "%s", markdown_prose(arena, *line));

    DistinctFindings all = distinct_findings(arena, report);
    add_table(&comment, &all);
    add_caveats(&comment, report);
    add_problems(&comment, report);
    add_findings(&comment, &all, SEVERITY_REGRESSION);
    if (footer && verdict == VERDICT_REGRESSION)
        comment_paragraph(&comment, "%s", markdown_prose(arena, footer));
    for (Severity severity = SEVERITY_WARNING; severity < SEVERITY_OFF; severity++)
        add_findings(&comment, &all, severity);

    add_methods(&comment, report);
    Strings notes = wording_notes(arena, report);
    vec_each (note, notes) {
        const char *text = arena_format(arena, "%s\n", markdown_prose(arena, *note));
        comment_add(&comment, (CommentBlock){PRIORITY_NOTE, "note", text});
    }
    comment_write(&comment, &page->text);
}
