#include "difftool/report/html/document.h"

#include "difftool/report/findings.h"
#include "difftool/text/utf8.h"
#include "difftool/view/code_fold.h"
#include "normalizer/names.h"

// From web/, by cmake/embed.cmake.
extern const char html_script[], html_style[];

Document document_new(const Page *page, const char *headline, const char *tone) {
    Arena *arena = page->text.arena;
    json_t *data = json_pack("{s:o,s:s,s:[],s:[],s:[],s:[],s:{}}", "headline", json_text(headline),
                             "tone", tone, "lines", "problems", "notes", "methods", "meanings");
    // The text is the same from any terminal: it has no colours and no width.
    Page plain = {text_new(arena), .display.syntax = page->display.syntax};
    return (Document){data, plain, text_new(arena)};
}

void document_add_text(Document *document, const char *key, const char *text) {
    if (*text) json_array_append_new(json_object_get(document->data, key), json_text(text));
}

void document_add_texts(Document *document, const char *key, Strings texts) {
    vec_each (text, texts) document_add_text(document, key, *text);
}

// Adds what the scripts need beyond a view's own `object`: what to fold, and what its mnemonics
// mean.
static void annotate(Document *document, json_t *object, const CodeView *view, Folding folding) {
    if (!view->rows.count) return;
    Arena scratch = {0};
    json_t *folds = json_add_array(object, "folds");
    Segments segments = code_fold(&scratch, view, folding);
    vec_each (segment, segments) {
        if (!segment->summary) continue;
        json_t *fold = json_pack("[i,i,s]", segment->row, segment->count, segment->summary);
        json_array_append_new(folds, fold);
    }

    json_t *by_arch = json_object_get(document->data, "meanings");
    const char *arch = arch_name(view->arch);
    if (!json_object_get(by_arch, arch)) json_object_set_new(by_arch, arch, json_object());
    json_t *meanings = json_object_get(by_arch, arch);
    Syntax syntax = document->plain.display.syntax;
    vec_each (row, view->rows) {
        for (SideIndex side = OLD; side < SIDES; side++) {
            const char *insn = row->cells[side].text;
            if (!insn) continue;
            // The script looks up the mnemonic that it shows, which in AT&T syntax is another one.
            const char *shown = reading_spell(&scratch, view->arch, syntax, insn);
            const char *key = reading_mnemonic(&scratch, shown);
            if (json_object_get(meanings, key)) continue;
            const char *mnemonic = reading_mnemonic(&scratch, insn);
            json_set_text(meanings, key, reading_meaning(&scratch, view->arch, mnemonic));
        }
    }
    arena_free(&scratch);
}

// A method's code is packed in an element of its own, and unpacked when the method is opened.
static void add_code(Document *document, const MethodReport *method, size_t index) {
    json_t *detail = json_detail(method, document->plain.display.syntax);
    if (!detail) return;
    each_item (object, detail, "findings")
        annotate(document, object, &method->findings.items[object_index].view, FOLD_BRIEF);
    each_item (object, detail, "bodies")
        annotate(document, object, &method->bodies.items[object_index], FOLD_WHOLE);
    json_t *packed = json_packed(detail);
    if (json_is_string(packed))
        text_format(&document->code, "<script type=\"text/plain\" id=\"code%zu\">%s</script>\n",
                    index, json_string_value(packed));
    json_decref(packed);
}

json_t *document_add_method(Document *document, const MethodReport *method, const char *scope) {
    json_t *methods = json_object_get(document->data, "methods");
    add_code(document, method, json_array_size(methods));
    json_t *object = json_add_object(methods);
    Arena *arena = document->plain.text.arena;
    const char *descriptor = method->name + strcspn(method->name, "(");
    const char *parameters = method->overload;
    if (!parameters) parameters = name_parameter_list(arena, descriptor, TYPES_SIMPLE, NULL);
    json_set_text(object, "name", arena_slice(arena, method->name, descriptor));
    json_set_text(object, "parameters", parameters ? parameters : descriptor);
    json_set_text(object, "descriptor", descriptor);
    json_set_text(object, "scope", scope);
    json_set_text(object, "status", status_name(method->status));
    json_set_heat(object, method->heat);
    json_t *notes = json_add_array(object, "notes");
    Strings texts = wording_method_notes(arena, method);
    vec_each (text, texts) json_set_text(json_add_object(notes), "text", *text);
    // A plain diff is kept only where there is no view to show instead.
    json_t *findings = json_add_array(object, "findings");
    vec_each (finding, method->findings) {
        json_t *item = json_finding(finding);
        const char *gist = finding_gist(arena, finding);
        json_set_text(item, "message", gist);
        if (same(gist, finding->message)) json_object_del(item, "proviso");
        if (finding->view.rows.count) json_array_clear(json_object_get(item, "code"));
        json_array_append_new(findings, item);
    }
    json_add_lines(object, "code", method->bodies.count ? &(DiffLines){0} : &method->code);
    return object;
}

// Without '<' and '&', no text can end its element or start another.
static void add_escaped(Text *text, const char *string, const char *less, const char *ampersand) {
    while (*string) {
        size_t plain = strcspn(string, "<&");
        text_add_bytes(text, string, plain);
        string += plain;
        if (*string) text_add(text, *string++ == '<' ? less : ampersand);
    }
}

void document_finish(Document *document, Text *text) {
    Text title = text_new(text->arena), data = text_new(text->arena);
    utf8_add_visible(&title, json_string_value(json_object_get(document->data, "headline")));
    json_add_compact(document->data, &data);
    text_add(text, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>jitgate: ");
    add_escaped(text, title.data, "&lt;", "&amp;");
    text_format(text, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", html_style);
    text_add(text, "<script type=\"application/json\" id=\"report\">");
    add_escaped(text, data.data, "\\u003c", "\\u0026");
    text_format(text, "</script>\n<script>\n\"use strict\";\n%s</script>\n", html_script);
    // The code comes after the script, so the page is shown before the browser has read that far.
    text_add(text, document->code.data);
    text_add(text, "<pre id=\"plain\">\n");
    add_escaped(text, document->plain.text.data, "&lt;", "&amp;");
    text_add(text, "</pre>\n</body>\n</html>\n");
}
