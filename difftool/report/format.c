#include "difftool/report/format.h"

#include "difftool/report/ci/ci.h"
#include "difftool/report/html/html.h"
#include "difftool/report/json/json.h"
#include "difftool/report/markdown/markdown.h"
#include "difftool/report/text/text.h"

#include <assert.h>

static const Format formats[] = {
    {"text", "for a terminal; the default", text_report, text_explanation, text_bisection,
     text_matrix, text_jdks},
    {"json", "for scripts, and for `jitgate merge`", json_report, json_explanation, json_bisection,
     json_matrix, json_jdks},
    {"markdown", "for a pull request's comment or a job's summary", markdown_report,
     markdown_explanation, markdown_bisection, markdown_matrix},
    {"html", "one file for a browser, with all of the code", html_report, html_explanation,
     html_bisection, html_matrix},
    {"sarif", "SARIF 2.1.0, for code scanning", sarif_report},
    {"junit", "JUnit XML, for Jenkins and GitLab", junit_report},
    {"github", "annotations on the source, in GitHub Actions", github_report},
    {"gitlab", "a code quality report, for a merge request", gitlab_report},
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
    assert(format_suits(format, result->kind));
    switch (result->kind) {
    case RESULT_COMPARISON: format->comparison(page, result->report, result->footer); break;
    case RESULT_EXPLANATION: return format->explanation(page, result->explanation, error);
    case RESULT_BISECTION: format->bisection(page, result->bisection); break;
    case RESULT_MATRIX: format->matrix(page, result->matrix); break;
    case RESULT_JDKS: format->jdks(page, result->jdks); break;
    }
    return true;
}
