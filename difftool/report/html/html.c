#include "difftool/report/html/html.h"

#include "difftool/report/html/document.h"
#include "difftool/report/listing.h"
#include "difftool/report/overview.h"
#include "difftool/report/places.h"
#include "difftool/report/ranking.h"
#include "difftool/report/summary.h"
#include "difftool/report/text/text.h"
#include "difftool/view/view.h"
#include "normalizer/names.h"

// A link to a method names its case. It names no more of the JDK than the release, so that it
// outlasts an update.
static void set_case(json_t *method, const CaseReport *entry) {
    json_set_text(method, "case", entry->name);
    if (entry->name && entry->jdk) json_set_number(method, "release", name_release(entry->jdk));
}

// A method is added once, where it is first asked for. `listed` holds those that have been.
static json_t *add_compared(Document *document, Map *listed, const char *scope,
                            const MethodReport *method) {
    Arena *arena = document->plain.text.arena;
    void **place = map_place(arena, listed, &method, sizeof(MethodReport *));
    if (*place) return *place;
    json_t *object = document_add_method(document, method, scope);
    *place = object;
    if (method->findings.count) return object;
    const char *summary = "No change in generated code.";
    if (method_is_quiet(method))
        summary = arena_format(arena, "It %s.", wording_quiet_method(method));
    json_set_text(object, "summary", summary);
    return object;
}

// What the overview says of a head, beyond the finding that stands for it.
static json_t *folded(Arena *arena, const DistinctFinding *head) {
    json_t *object = json_pack("{s:b}", "brief", head->is_brief);
    const Timing *timing = &head->occurrences.items->entry->timing;
    const double figures[COST_COUNT] = {timing_is_clear(timing) ? timing->ratio : 1,
                                        head->finding.heat, distinct_work(head)};
    json_t *costs = json_add_array(object, "costs");
    for (CostKind kind = 0; kind < COST_COUNT; kind++)
        json_array_append_new(costs,
                              json_pack("[s,f]", summary_cost(arena, head, kind), figures[kind]));
    Strings sequels = distinct_sequel_sentences(arena, head);
    json_set_texts(object, "sequels", &sequels);
    json_set_text(object, "others", distinct_others(arena, head));
    json_set_texts(object, "causes", &head->finding.causes);
    json_set_text(object, "cost", distinct_cost(arena, head));
    json_set_text(object, "mend", head->finding.fix);
    return object;
}

// Adds the methods that have findings, in their rank. Without a `scope`, each has its case's.
static void add_findings(Document *document, Map *listed, const DistinctFindings *heads,
                         const char *scope) {
    Arena *arena = document->plain.text.arena;
    vec_each (head, *heads) {
        document->groups++;
        DistinctFindings members = distinct_members(arena, *head);
        vec_each (site, members) {
            vec_each (occurrence, (*site)->occurrences) {
                const char *title = scope ? scope : wording_case(arena, occurrence->entry);
                json_t *method = add_compared(document, listed, title, occurrence->method);
                if (!scope) set_case(method, occurrence->entry);
                json_t *finding = json_finding_in(method, occurrence);
                json_set_number(finding, "group", document->groups);
                if (occurrence == (*head)->occurrences.items)
                    json_object_set_new(finding, "folded", folded(arena, *head));
            }
        }
    }
}

// Slowest first. An unclear timing is plotted too, since its interval shows why it is unclear.
static void add_timings(Document *document, const Report *report) {
    Arena *arena = document->plain.text.arena;
    json_t *timings = json_add_array(document->data, "timings");
    CaseList cases = ranking_of_cases(arena, report);
    vec_each (entry, cases) {
        const Timing *timing = &(*entry)->timing;
        if (!timing_has_figure(timing)) continue;
        json_t *object = json_timing(timing);
        json_set_text(object, "scope", wording_case(arena, *entry));
        json_set_text(object, "figure", timing_figure(arena, timing));
        json_array_append_new(timings, object);
    }
}

void html_report(Page *page, const Report *report, const char *footer) {
    Arena *arena = page->text.arena;
    Verdict verdict = report_verdict(report);
    const char *tone = verdict_name(report_is_qualified(report) ? VERDICT_UNKNOWN : verdict);
    Document document = document_new(page, wording_verdict(arena, report), tone);
    text_report(&document.plain, report, footer);
    if (verdict == VERDICT_REGRESSION) json_set_text(document.data, "how_to_accept", footer);
    document_add_texts(&document, "lines", wording_totals_untimed(arena, report));
    add_timings(&document, report);
    document_add_texts(&document, "notes", wording_notes(arena, report));
    Problems problems = wording_problems(arena, report);
    vec_each (problem, problems)
        document_add_text(&document, "problems", wording_problem(arena, problem));
    Cautions cautions = wording_cautions(arena, report);
    vec_each (caution, cautions) document_add_text(&document, "problems", caution->sentence);

    // The methods with findings come first, by the gravest that each has, and the identical last.
    Map listed = {0};
    DistinctFindings heads = distinct_findings(arena, report);
    add_findings(&document, &listed, &heads, NULL);
    static const Status order[] = {STATUS_CHANGED, STATUS_ADDED, STATUS_REMOVED, STATUS_IDENTICAL};
    for (int i = 0; i < COUNT_OF(order); i++) {
        vec_each (entry, report->cases) {
            vec_each (method, entry->methods) {
                if (method->status == order[i])
                    set_case(add_compared(&document, &listed, wording_case(arena, entry), method),
                             entry);
            }
        }
    }
    document_finish(&document, &page->text);
}

typedef struct {
    Document *document;
    Overview overview; // a row's number is the index of its method
} Explained;

static void add_remarks(Arena *arena, json_t *notes, const Sources *sources, const Method *method) {
    Remarks remarks = remarks_on(arena, sources, method, loop_estimates_of(arena, method), false);
    vec_each (remark, remarks) {
        if (!remark->text) continue;
        json_t *note = json_add_object(notes);
        json_set_text(note, "text", remark->text);
        json_set_text(note, "topic", topic_heading(remark->topic));
        json_set_number(note, "depth", remark->depth);
        if (!remark->site) continue;
        json_set_text(note, "file", sources_path(arena, sources, remark->site->method));
        json_set_number(note, "line", remark->site->line);
    }
}

// The scripts know only comparisons, so a method is shown as one that has no old side.
static void add_explained(Arena *arena, const Snapshot *snapshot, const Method *method,
                          void *context) {
    Explained *explained = context;
    Document *document = explained->document;
    overview_add(document->plain.text.arena, &explained->overview, snapshot, method);
    MethodReport alone = view_alone(arena, &snapshot->sources, method);
    const char *scope = if_any(arena, "case ", snapshot->case_name, "");
    const char *jdk = snapshot_jdk_name(arena, snapshot), *size = listing_size(arena, method);
    json_t *object = document_add_method(document, &alone, scope);
    json_set_text(object, "case", snapshot->case_name);
    json_set_text(object, "status", "compiled");
    if (method->body->osr) json_object_set_new(object, "osr", json_true());
    json_set_text(
        object, "summary",
        arena_format(arena, "%s on %s: %s.", compiler_title(method->body->compiler), jdk, size));
    json_set_heat(object, method_heat(method, NULL));
    add_remarks(arena, json_object_get(object, "notes"), &snapshot->sources, method);
}

static void add_overview(Document *document, Overview *overview) {
    Arena *arena = document->plain.text.arena;
    overview_rank(arena, overview);
    Ints columns = overview_columns(arena, overview);
    Strings headings = {0};
    vec_each (tally, columns) vec_push(arena, headings, tally_heading((Tally)*tally));
    json_set_texts(document->data, "tallies", &headings);
    json_set_text(document->data, "criterion", overview_criterion(overview));
    json_t *methods = json_object_get(document->data, "methods");
    vec_each (row, overview->rows) {
        json_t *method = json_array_get(methods, (size_t)row->number);
        json_set_number(method, "rank", row - overview->rows.items + 1);
        json_t *tallies = json_add_array(method, "tallies");
        vec_each (tally, columns)
            json_array_append_new(tallies, json_integer(row->tallies[*tally]));
    }
}

// A method's row names its pages, so that the script can link to the first.
static void add_places(Arena *arena, json_t *object, const Snapshot *snapshot) {
    json_set_text(object, "heading", places_heading(arena, snapshot));
    json_set_text(object, "scope", if_any(arena, "case ", snapshot->case_name, ""));
    json_t *array = json_add_array(object, "rows");
    PlaceRows rows = places_rows(arena, snapshot);
    vec_each (row, rows) {
        json_t *item = json_add_object(array);
        json_set_heat(item, row->share);
        json_set_text(item, "title", row->title);
        json_set_text(item, "remark", row->remark);
        const Place *place = row->place;
        if (place && place->kind == PLACE_C2)
            json_set_text(item, "method",
                          arena_format(arena, "%s%s", place->name, place->signature));
    }
}

bool html_explanation(Page *page, const Explanation *explanation, Error *error) {
    Document document = document_new(page, "What the JIT did", "plain");
    Explained explained = {&document};
    if (!text_explanation(&document.plain, explanation, error) ||
        !each_chosen_method(explanation->snapshots, true, add_explained, &explained, error)) {
        json_decref(document.data);
        return false;
    }
    add_overview(&document, &explained.overview);
    if (explanation->is_sampled) {
        json_t *runs = json_add_array(document.data, "places");
        vec_each (snapshot, *explanation->snapshots)
            add_places(page->text.arena, json_add_object(runs), *snapshot);
    }
    Page gaps = {text_new(page->text.arena)};
    vec_each (snapshot, *explanation->snapshots) text_gaps(&gaps, *snapshot);
    document_add_texts(&document, "problems", page_lines(&gaps));
    document_finish(&document, &page->text);
    return true;
}

void html_bisection(Page *page, const BisectionReport *search) {
    Arena *arena = page->text.arena;
    const Steps *steps = bisection_steps(search);
    Page summary = {text_new(arena)};
    text_bisection_summary(&summary, search);
    Strings lines = page_lines(&summary); // the answer is the first
    bool found_loss = steps->count && !search->for_fix;
    Document document = document_new(page, lines.items[0], found_loss ? "fail" : "pass");
    text_bisection(&document.plain, search);
    document_add_texts(&document, "lines", (Strings){lines.items + 1, lines.count - 1});
    vec_each (step, *steps) {
        const char *span = bisection_span(arena, search, step);
        const char *command = bisection_command(arena, search, step);
        document_add_text(&document, "notes",
                          arena_format(arena, "%s. To see it again: %s", span, command));
        if (step->untested.count)
            document_add_text(&document, "problems", bisection_doubt(arena, step));
        DistinctFindings heads = distinct_findings_of_case(arena, &step->report);
        add_findings(&document, &(Map){0}, &heads, span);
    }
    document_finish(&document, &page->text);
}

void html_matrix(Page *page, const Matrix *matrix) {
    Arena *arena = page->text.arena;
    bool is_whole = matrix->rows.count && !matrix->errors.count;
    Document document = is_whole ? document_new(page, "Methods by JDKs", "plain")
                                 : document_new(page, "Not everything could be run", "unknown");
    text_matrix(&document.plain, matrix);
    document_add_texts(&document, "lines", matrix_legend(arena, matrix));
    document_add_texts(&document, "problems", matrix->errors);
    document_add_texts(&document, "notes", matrix_losses(arena, matrix));

    json_t *table = json_add_array(document.data, "table");
    Strings headings = matrix_headings(arena, matrix);
    json_set_texts(json_add_object(table), "cells", &headings);
    vec_each (row, matrix->rows) {
        json_t *object = json_add_object(table), *trends = json_add_array(object, "trends");
        Strings cells = matrix_row_cells(arena, matrix, row);
        json_set_texts(object, "cells", &cells);
        for (int i = 0; i < matrix->jdks.count; i++) {
            const char *trend = row->cells[i].gained.count ? "better" : "same";
            json_array_append_new(trends, json_string(row->cells[i].lost.count ? "worse" : trend));
        }
    }
    document_finish(&document, &page->text);
}
