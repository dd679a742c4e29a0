#include "difftool/report/markdown/markdown.h"

#include "difftool/os/files.h"
#include "difftool/report/digest.h"
#include "difftool/report/wording.h"
#include "normalizer/names.h"

// What is kept when room is short, most important first. The first few regressions and errors are
// kept whole, so that a long table cannot crowd out every reason.
enum {
    RANK_VERDICT,
    RANK_FIRST_FEW,
    RANK_FIRST_FEW_LISTINGS,
    RANK_REGRESSION_ROW,
    RANK_ERROR,
    RANK_REGRESSION,
    RANK_WARNING_ROW,
    RANK_REGRESSION_LISTING,
    RANK_WARNING,
    RANK_OTHER_ROW,
    RANK_NOTE,
    RANK_OTHER,
    RANK_QUIET_METHOD,
    RANK_OTHER_LISTING
};

enum { FIRST_FEW = 5, MAX_REASONS = 4 };

typedef struct {
    int row, details, listing;
} Ranks;

// `index` is among all the items, of which the regressions come first.
static Ranks ranks_of(Severity severity, int index) {
    if (severity == SEVERITY_WARNING)
        return (Ranks){RANK_WARNING_ROW, RANK_WARNING, RANK_OTHER_LISTING};
    if (severity != SEVERITY_REGRESSION)
        return (Ranks){RANK_OTHER_ROW, RANK_OTHER, RANK_OTHER_LISTING};
    if (index < FIRST_FEW) return (Ranks){RANK_FIRST_FEW, RANK_FIRST_FEW, RANK_FIRST_FEW_LISTINGS};
    return (Ranks){RANK_REGRESSION_ROW, RANK_REGRESSION, RANK_REGRESSION_LISTING};
}

static const char *severity_label(Severity severity) {
    static const char *const labels[SEVERITY_COUNT] = {"❌ Regression", "⚠️ Warning",
                                                       "☑️ Accepted", "🚀 Improvement"};
    return labels[severity];
}

static const char *place_of(Arena *arena, const Finding *finding) {
    return markdown_code(arena, wording_place(arena, finding_path(finding), finding->line));
}

static const char *method_in(Arena *arena, const MethodReport *method, const char *cases) {
    return arena_format(arena, "%s%s%s", markdown_code(arena, wording_method(arena, method->name)),
                        *cases ? ", " : "", markdown_prose(arena, cases));
}

// The table has the file's name alone, since a long path would squeeze the other columns.
static void add_table(Sheet *sheet, const Items *items) {
    Arena *arena = sheet->arena;
    Strings titles = strings_split(arena, "Result,Where,Method,What changed", ",");
    const char *head = markdown_table_head(arena, &titles);
    vec_each (item, *items) {
        const Finding *finding = item->finding;
        const char *cells[] = {
            severity_label(finding->severity),
            markdown_code(arena,
                          wording_place(arena, path_name(finding_path(finding)), finding->line)),
            markdown_code(arena, name_without_package(wording_method(arena, item->method->name))),
            markdown_prose(arena, finding->message)};
        sheet_add(sheet,
                  (Piece){ranks_of(finding->severity, (int)(item - items->items)).row, head,
                          "table row", markdown_row(arena, &(Strings){cells, COUNT_OF(cells)})});
    }
}

static void add_listing(Sheet *sheet, int rank, const char *title, const DiffLines *code) {
    Strings lines = diff_in_lines(sheet->arena, code);
    if (lines.count)
        sheet_add(sheet, (Piece){rank, NULL, "listing",
                                 markdown_collapsed(sheet->arena, title,
                                                    markdown_block(sheet->arena, "diff", &lines))});
}

static void add_item(Sheet *sheet, const Item *item, int index) {
    Arena *arena = sheet->arena;
    const Finding *finding = item->finding;
    Ranks ranks = ranks_of(finding->severity, index);
    Strings source = diff_in_lines(arena, &finding->source),
            reasons = finding_reasons(arena, item->method, finding);
    Text text = text_new(arena);
    text_format(&text, "#### %s: %s\n\n%s in %s (%s)\n", severity_label(finding->severity),
                markdown_prose(arena, finding->message), place_of(arena, finding),
                method_in(arena, item->method, item_cases(arena, item)),
                markdown_code(arena, rule_name(finding->rule)));
    if (source.count) text_format(&text, "\n%s", markdown_block(arena, "diff", &source));
    for (int i = 0; i < reasons.count; i++) {
        // The last ones say how to mend it.
        if (i < MAX_REASONS || i >= reasons.count - 2) {
            text_format(&text, "\n%s\n", markdown_prose(arena, reasons.items[i]));
        } else if (i == MAX_REASONS) {
            text_format(&text, "\n... and %d more.\n", reasons.count - 2 - i);
        }
    }
    sheet_add(sheet, (Piece){ranks.details, NULL, "explanation", text.data});
    add_listing(sheet, ranks.listing, "Machine code", &finding->code);
}

static void add_items(Sheet *sheet, const Items *items, Severity severity) {
    vec_each (item, *items) {
        if (item->finding->severity == severity) add_item(sheet, item, (int)(item - items->items));
    }
}

void markdown_findings(Sheet *sheet, const CaseReport *entry, Severity severity) {
    CaseReport copy = *entry;
    Items items = digest_items(sheet->arena, &(Report){{&copy, 1}});
    add_items(sheet, &items, severity);
}

static void add_problems(Sheet *sheet, const Report *report) {
    Arena *arena = sheet->arena;
    Problems problems = digest_problems(arena, report);
    vec_each (problem, problems) {
        Strings lines = strings_split(arena, problem_sentence(arena, problem), "\n");
        Strings rest = {lines.items + 1, lines.count - 1};
        bool is_early = problem - problems.items < FIRST_FEW;
        sheet_add(sheet,
                  (Piece){is_early ? RANK_FIRST_FEW : RANK_ERROR, NULL, "error",
                          arena_format(arena, "❓ %s\n", markdown_prose(arena, lines.items[0]))});
        if (rest.count)
            sheet_add(sheet, (Piece){is_early ? RANK_FIRST_FEW_LISTINGS : RANK_REGRESSION_LISTING,
                                     NULL, "listing", markdown_block(arena, "text", &rest)});
    }
}

static void add_method(Sheet *sheet, const CaseReport *entry, const MethodReport *method,
                       const char *list) {
    Arena *arena = sheet->arena;
    Strings remarks = {0};
    if (method->status != STATUS_IDENTICAL && !method->findings.count)
        vec_push(arena, remarks, wording_quiet_method(arena, method));
    strings_append(arena, &remarks, &method->notes);
    if (!remarks.count && !method->code.count) return;
    sheet_add(sheet,
              (Piece){RANK_QUIET_METHOD, list, "method",
                      arena_format(arena, "- %s%s%s\n",
                                   method_in(arena, method, wording_case(arena, entry)),
                                   remarks.count ? ": " : "",
                                   markdown_prose(arena, strings_join(arena, &remarks, "; ")))});
    add_listing(sheet, RANK_OTHER_LISTING, "All of the machine code", &method->code);
}

void markdown_report(Page *page, const Report *report, const char *footer) {
    static const char *const marks[] = {"✅", "❌", "❓"};
    Arena *arena = page->text.arena;
    Sheet sheet = {arena};
    Verdict verdict = report_verdict(report);
    Items items = digest_items(arena, report);
    Strings notes = wording_notes(arena, report);
    const char *totals = wording_totals(arena, report), *list = "";
    sheet_say(&sheet, "### %s jitgate %s", marks[verdict], wording_verdict(arena, report));
    if (*totals) sheet_say(&sheet, "%s", totals);
    if (wording_all_clear(report)) sheet_say(&sheet, "%s", wording_all_clear(report));
    add_table(&sheet, &items);
    add_problems(&sheet, report);
    add_items(&sheet, &items, SEVERITY_REGRESSION);
    if (footer && verdict == VERDICT_REGRESSION)
        sheet_say(&sheet, "%s", markdown_prose(arena, footer));
    for (Severity severity = SEVERITY_WARNING; severity < SEVERITY_OFF; severity++)
        add_items(&sheet, &items, severity);
    vec_each (entry, report->cases) {
        vec_each (method, entry->methods) add_method(&sheet, entry, method, list);
    }
    vec_each (note, notes)
        sheet_add(&sheet, (Piece){RANK_NOTE, NULL, "note",
                                  arena_format(arena, "%s\n", markdown_prose(arena, *note))});
    sheet_finish(&sheet, &page->text);
}
