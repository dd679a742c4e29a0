// The JSON that a page shows, and the page around it.
#pragma once

#include "difftool/report/json/json.h"

typedef struct {
    json_t *data; // a PageData of web/types.d.ts
    Page plain;   // the result as text, which is shown where scripts may not run
    Text code;    // an element for each method that has code
    int groups;   // of findings that the overview shows as one, so far
} Document;

// `tone` is a verdict's name, or "plain".
Document document_new(const Page *page, const char *headline, const char *tone);
// These append to "lines", "problems" or "notes".
void document_add_text(Document *document, const char *key, const char *text);
void document_add_texts(Document *document, const char *key, Strings texts);
// Returns the method's object, as a borrowed reference.
json_t *document_add_method(Document *document, const MethodReport *method, const char *scope);
// Appends the HTML file to `text`, and releases the document.
void document_finish(Document *document, Text *text);
