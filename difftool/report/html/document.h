// The JSON that a page shows, and the page around it.
#pragma once

#include "difftool/report/json/json.h"

// `tone` is a verdict's name, or "plain".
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
