#include "difftool/report/format.h"

#include "difftool/report/github.h"
#include "difftool/report/html.h"
#include "difftool/report/junit.h"
#include "difftool/report/markdown.h"
#include "difftool/report/sarif.h"
#include "difftool/report/text.h"

static void comparison_json(Page *page, const Report *report, const char *footer) {
    (void)footer;
    json_finish(json_report(report), &page->text);
}

static bool explanation_json(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                             Error *error) {
    return explain_json(&page->text, snapshots, options, error);
}

static const Format formats[] = {
    {"text", "for a terminal; the default", text_report, explain_text, bisection_text, matrix_text,
     jdks_text},
    {"json", "for scripts, and for `jitgate merge`", comparison_json, explanation_json,
     bisection_json, matrix_json, jdks_json},
    {"markdown", "for a pull request's comment or a job's summary", markdown_report,
     markdown_explanation, bisection_markdown, matrix_markdown},
    {"html", "one file for a browser, with all of the code", html_report, html_explanation,
     bisection_html, matrix_html},
    {"sarif", "SARIF 2.1.0, for code scanning", sarif_report},
    {"junit", "JUnit XML, for Jenkins and GitLab", junit_report},
    {"github", "annotations on the source, in GitHub Actions", github_report},
};

const Format *format_named(const char *name) {
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (same(formats[i].name, name)) return &formats[i];
    }
    return NULL;
}

bool format_suits(const Format *format, ResultKind kind) {
    switch (kind) {
    case RESULT_COMPARISON: return format->comparison;
    case RESULT_EXPLANATION: return format->explanation;
    case RESULT_BISECTION: return format->bisection;
    case RESULT_MATRIX: return format->matrix;
    case RESULT_JDKS: return format->jdks;
    }
    return false;
}

Strings format_names(Arena *arena, ResultKind kind) {
    Strings names = {0};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (format_suits(&formats[i], kind)) vec_push(arena, names, formats[i].name);
    }
    return names;
}

bool format_render(const Format *format, Page *page, const Result *result, Error *error) {
    switch (result->kind) {
    case RESULT_COMPARISON: format->comparison(page, result->report, result->footer); break;
    case RESULT_EXPLANATION:
        return format->explanation(page, result->snapshots, result->explain_options, error);
    case RESULT_BISECTION:
        format->bisection(page, result->bisection, result->bisection_context);
        break;
    case RESULT_MATRIX: format->matrix(page, result->matrix); break;
    case RESULT_JDKS: format->jdks(page, result->jdks); break;
    }
    return true;
}
