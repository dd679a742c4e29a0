#include "difftool/report/html/document.h"

#include "difftool/text/utf8.h"
#include "difftool/view/code_fold.h"

// From web/, by cmake/embed.cmake.
extern const char html_script[], html_style[];

json_t *html_document(const char *headline, const char *tone) {
    return json_pack("{s:o,s:s,s:[],s:[],s:[],s:[],s:{}}", "headline", json_text(headline), "tone",
                     tone, "lines", "problems", "notes", "methods", "meanings");
}

void html_add_text(json_t *document, const char *key, const char *text) {
    if (text && *text) json_array_append_new(json_object_get(document, key), json_text(text));
}

static void add_meaning(Arena *arena, json_t *meanings, Arch arch, Syntax syntax,
                        const char *instruction) {
    const char *shown = reading_mnemonic(arena, reading_spell(arena, arch, syntax, instruction));
    if (!json_object_get(meanings, shown))
        json_set_text(meanings, shown,
                      reading_meaning(arena, arch, reading_mnemonic(arena, instruction)));
}

// Adds what the scripts need beyond the view itself: what to fold, and what its mnemonics mean.
static void annotate(json_t *document, json_t *object, const CodeView *view, Folding folding,
                     Syntax syntax) {
    if (!view->rows.count) return;
    Arena scratch = {0};
    json_t *folds = json_add_array(object, "folds"),
           *meanings = json_object_get(document, "meanings");
    Passages passages = code_fold(&scratch, view, folding);
    vec_each (passage, passages) {
        if (passage->summary)
            json_array_append_new(
                folds, json_pack("[i,i,s]", passage->row, passage->count, passage->summary));
    }
    const char *arch = arch_name(view->arch);
    if (!json_object_get(meanings, arch)) json_object_set_new(meanings, arch, json_object());
    vec_each (row, view->rows) {
        for (SideIndex side = OLD; side < SIDES; side++) {
            if (row->cells[side].text)
                add_meaning(&scratch, json_object_get(meanings, arch), view->arch, syntax,
                            row->cells[side].text);
        }
    }
    arena_free(&scratch);
}

static json_t *packed_detail(json_t *document, const MethodReport *method, Syntax syntax) {
    json_t *detail = json_detail(method, syntax);
    if (!detail) return json_null();
    for (int i = 0; i < method->findings.count; i++)
        annotate(document, json_array_get(json_object_get(detail, "findings"), (size_t)i),
                 &method->findings.items[i].view, FOLD_BRIEF, syntax);
    for (int i = 0; i < method->bodies.count; i++)
        annotate(document, json_array_get(json_object_get(detail, "bodies"), (size_t)i),
                 &method->bodies.items[i], FOLD_WHOLE, syntax);
    return json_packed(detail);
}

json_t *html_add_method(json_t *document, const MethodReport *method, const char *scope,
                        Syntax syntax) {
    json_t *object =
        json_pack("{s:o,s:o,s:s,s:o,s:o}", "name", json_text(method->name), "scope",
                  json_text(scope), "status", status_name(method->status), "notes",
                  json_texts(&method->notes), "detail", packed_detail(document, method, syntax));
    json_t *findings = json_add_array(object, "findings");
    vec_each (finding, method->findings) {
        json_t *item = json_finding(finding);
        if (finding->view.rows.count) json_array_clear(json_object_get(item, "code"));
        json_array_append_new(findings, item);
    }
    json_add_lines(object, "code", method->bodies.count ? &(DiffLines){0} : &method->code);
    json_array_append_new(json_object_get(document, "methods"), object);
    return object;
}

static void add_escaped(Text *text, const char *string, const char *less, const char *ampersand) {
    while (*string) {
        size_t plain = strcspn(string, "<&");
        text_add_bytes(text, string, plain);
        string += plain;
        if (*string) text_add(text, *string++ == '<' ? less : ampersand);
    }
}

Page html_plain_page(const Page *page) {
    return (Page){text_new(page->text.arena), .view = {.syntax = page->view.syntax}};
}

// The code comes after the script, so the page is shown before the browser has read that far.
static Text take_packed_code(Arena *arena, json_t *document) {
    Text packed = text_new(arena);
    each_item (method, document, "methods") {
        const char *detail = json_string_value(json_object_get(method, "detail"));
        if (detail)
            text_format(&packed, "<script type=\"text/plain\" id=\"code%zu\">%s</script>\n",
                        method_index, detail);
        json_object_del(method, "detail");
    }
    return packed;
}

void html_finish(Page *page, json_t *document, const Page *plain) {
    Text *text = &page->text, title = text_new(text->arena), data = text_new(text->arena);
    Text packed = take_packed_code(text->arena, document);
    utf8_add_visible(&title, json_string_value(json_object_get(document, "headline")));
    json_add_compact(document, &data);
    text_add(text, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>jitgate: ");
    add_escaped(text, title.data, "&lt;", "&amp;");
    text_format(text, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", html_style);
    text_add(text, "<script type=\"application/json\" id=\"report\">");
    add_escaped(text, data.data, "\\u003c", "\\u0026");
    text_format(text, "</script>\n<script>\n\"use strict\";\n%s</script>\n", html_script);
    text_add(text, packed.data);
    text_add(text, "<pre id=\"plain\">\n");
    add_escaped(text, plain->text.data, "&lt;", "&amp;");
    text_add(text, "</pre>\n</body>\n</html>\n");
}
