#include "difftool/report/html/html.h"

#include "difftool/compare/compare.h"
#include "difftool/report/digest.h"
#include "difftool/report/html/document.h"
#include "difftool/report/listing.h"
#include "difftool/report/ranking.h"
#include "difftool/report/text/text.h"
#include "difftool/report/wording.h"

static void add_compared(Page *page, json_t *document, Map *listed, const CaseReport *entry,
                         const MethodReport *method) {
    Arena *arena = page->text.arena;
    void **is_listed = map_place(arena, listed, &method, sizeof method);
    if (*is_listed) return;
    json_t *object = *is_listed =
        html_add_method(document, method, wording_case(arena, entry), page->view.syntax);
    if (method->findings.count) return;
    json_set_text(object, "summary",
                  method->status == STATUS_IDENTICAL
                      ? "No change in generated code."
                      : arena_format(arena, "It %s.", wording_quiet_method(arena, method)));
}

// The gravest first, and the identical last.
static void add_methods(Page *page, json_t *document, const Report *report) {
    static const Status order[] = {STATUS_CHANGED, STATUS_ADDED, STATUS_REMOVED, STATUS_IDENTICAL};
    Map listed = {0};
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        Ranking ranking = ranking_of(page->text.arena, report, severity);
        vec_each (ranked, ranking)
            add_compared(page, document, &listed, ranked->entry, ranked->method);
    }
    for (int i = 0; i < COUNT_OF(order); i++) {
        vec_each (entry, report->cases) {
            vec_each (method, entry->methods) {
                if (method->status == order[i])
                    add_compared(page, document, &listed, entry, method);
            }
        }
    }
}

void html_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    Verdict verdict = report_verdict(report);
    json_t *document = html_document(wording_verdict(arena, report), verdict_name(verdict));
    html_add_text(document, "lines", wording_totals(arena, report));
    html_add_text(document, "lines", wording_all_clear(report));
    if (verdict == VERDICT_REGRESSION) json_set_text(document, "how_to_accept", footer);
    Problems problems = digest_problems(arena, report);
    vec_each (problem, problems)
        html_add_text(document, "problems", problem_sentence(arena, problem));
    Strings notes = wording_notes(arena, report);
    vec_each (note, notes) html_add_text(document, "notes", *note);
    add_methods(page, document, report);
    Page plain = html_plain_page(page);
    text_report(&plain, report, footer);
    html_finish(page, document, &plain);
}

typedef struct {
    json_t *document;
    Syntax syntax;
} Explanation;

static void add_explained(Arena *arena, const Snapshot *snapshot, const Method *method,
                          void *context) {
    const Explanation *explanation = context;
    MethodReport alone = compare_with_nothing(arena, snapshot, method);
    alone.name = listing_title(arena, method->body);
    // The calls have a tab of their own.
    Remarks remarks = remarks_on(arena, &snapshot->sources, method, false);
    vec_each (remark, remarks) {
        const Site *site = remark->site;
        if (!remark->text || remark->topic == TOPIC_CALLS) continue;
        const char *place =
            site ? wording_place(arena, sources_path(arena, &snapshot->sources, site->method),
                                 site->line)
                 : NULL;
        vec_push(arena, alone.notes,
                 place ? arena_format(arena, "%s: %s", place, remark->text) : remark->text);
    }
    json_t *object = html_add_method(explanation->document, &alone,
                                     wording_case(arena, &(CaseReport){snapshot->case_name}),
                                     explanation->syntax);
    json_set_text(object, "status", "compiled");
    json_set_text(object, "summary",
                  arena_format(arena, "C2 on %s: %d instructions, %d of them on paths that run.",
                               snapshot_jdk_name(arena, snapshot), method->graph.insns.count,
                               method->hot_instructions));
}

bool html_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                      Error *error) {
    Page plain = html_plain_page(page), gaps = html_plain_page(page);
    json_t *document = html_document("What the JIT did", "plain");
    if (!text_explanation(&plain, snapshots, options, error) ||
        !each_chosen_method(snapshots, add_explained, &(Explanation){document, page->view.syntax},
                            error)) {
        json_decref(document);
        return false;
    }
    vec_each (snapshot, *snapshots) text_gaps(&gaps, *snapshot);
    Strings lines = strings_split(page->text.arena, gaps.text.data, "\n");
    vec_each (line, lines) html_add_text(document, "problems", *line);
    html_finish(page, document, &plain);
    return true;
}

void html_bisection(Page *page, const Bisection *result, const BisectionContext *context) {
    Arena *arena = page->text.arena;
    Page summary = html_plain_page(page), plain = html_plain_page(page);
    text_bisection_summary(&summary, result, context);
    text_bisection(&plain, result, context);
    const Steps *steps = bisection_steps(result, context);
    Strings lines = strings_split(arena, summary.text.data, "\n");
    json_t *document =
        html_document(lines.items[0], steps->count && !context->for_fix ? "fail" : "pass");
    for (int i = 1; i < lines.count; i++) html_add_text(document, "lines", lines.items[i]);
    vec_each (step, *steps) {
        const char *span = bisection_span(arena, context, step);
        if (step->untested.count) html_add_text(document, "problems", bisection_doubt(arena, step));
        html_add_text(document, "notes",
                      arena_format(arena, "%s. To see it again: %s", span,
                                   bisection_command(arena, context, step)));
        vec_each (method, step->report.methods) {
            if (method->findings.count) html_add_method(document, method, span, page->view.syntax);
        }
    }
    html_finish(page, document, &plain);
}

void html_matrix(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    bool is_whole = matrix->rows.count && !matrix->errors.count;
    json_t *document = html_document(is_whole ? "Methods by JDKs" : "Not everything could be run",
                                     is_whole ? "plain" : "unknown");
    json_t *table = json_add_array(document, "table");
    html_add_text(document, "lines", MATRIX_LEGEND);
    vec_each (error, matrix->errors) html_add_text(document, "problems", *error);
    Strings titles = matrix_row_cells(arena, matrix, NULL);
    json_array_append_new(table, json_texts(&titles));
    vec_each (row, matrix->rows) {
        Strings cells = matrix_row_cells(arena, matrix, row),
                losses = matrix_row_losses(arena, matrix, row);
        json_array_append_new(table, json_texts(&cells));
        vec_each (loss, losses) html_add_text(document, "notes", *loss);
    }
    Page plain = html_plain_page(page);
    text_matrix(&plain, matrix);
    html_finish(page, document, &plain);
}
