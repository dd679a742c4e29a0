// A merge request's test summary shows only what failed. Its code quality report also shows
// warnings and caveats, and puts each on its line.
#include "difftool/report/ci/ci.h"

#include "difftool/report/ci/alerts.h"
#include "difftool/report/json/json.h"

void gitlab_report(Page *page, const Report *report, const char *footer) {
    json_t *issues = json_array();
    Alerts alerts = alerts_of(page->text.arena, report, footer);
    vec_each (alert, alerts) {
        json_t *issue = json_add_object(issues);
        json_set_text(issue, "description", alert->text);
        json_set_text(issue, "check_name", alert->rule);
        json_set_text(issue, "fingerprint", alert->fingerprint);
        json_set_text(issue, "severity", alert->severity == SEVERITY_WARNING ? "minor" : "blocker");
        json_object_set_new(issue, "location",
                            json_pack("{s:o,s:{s:i}}", "path", json_text(alert->path), "lines",
                                      "begin", alert->line));
    }
    json_finish(issues, &page->text);
}
