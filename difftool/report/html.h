// A report as one HTML file that needs no network. The file holds the report as JSON, and the
// scripts in web/ show it; web/types.d.ts describes that JSON.
#pragma once

#include "difftool/report/explain.h"

void html_report(Page *page, const Report *report, const char *footer);
bool html_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                      Error *error);

// The parts of a page, for other kinds of result. `tone` is a verdict's name, or "plain".
json_t *html_document(const char *headline, const char *tone);
// Appends to "lines", "problems" or "notes".
void html_add_text(json_t *document, const char *key, const char *text);
// Returns the method's object, as a borrowed reference.
json_t *html_add_method(json_t *document, const MethodReport *method, const char *scope,
                        Syntax syntax);
// Writes the page and releases the document. `plain` is shown where scripts may not run.
void html_finish(Page *page, json_t *document, const Page *plain);
// A page without colours to write that text on.
Page html_plain_page(const Page *page);
