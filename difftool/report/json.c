#include "difftool/report/json.h"

#include "difftool/report/json_packed.h"
#include "difftool/report/json_view.h"
#include "difftool/text/utf8.h"

json_t *json_text(const char *text) {
    if (!text) return json_null();
    Arena scratch = {0};
    json_t *string = json_string(utf8_repaired(&scratch, text));
    arena_free(&scratch);
    return string;
}

json_t *json_texts(const Strings *texts) {
    json_t *array = json_array();
    vec_each (text, *texts) json_array_append_new(array, json_text(*text));
    return array;
}

void json_set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_text(text));
}

void json_set_number(json_t *object, const char *key, long long number) {
    json_object_set_new(object, key, json_integer(number));
}

void json_set_heat(json_t *object, double heat) {
    if (heat > 0) json_object_set_new(object, "heat", json_real((int)(heat * 100 + 0.5) / 100.0));
}

json_t *json_add_array(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *json_document(void) { return json_pack("{s:i}", "schema", JSON_SCHEMA); }

static int append(const char *buffer, size_t size, void *text) {
    text_add_bytes(text, buffer, size);
    return 0;
}

// JSON lets a string hold what a terminal or a CI runner would act on. As escapes they mean the
// same.
static void add_inert(Text *text, const char *json) {
    const char *start = json, *at = json;
    for (int length; *at; at += length) {
        bool is_command = *at == '[' && at - json >= 2 && starts_with(at - 2, "##");
        bool is_ascii = (unsigned char)*at < 0x7f;
        length = is_ascii ? 1 : utf8_length(at);
        if (!is_command && (is_ascii || utf8_printable_length(at))) continue;
        text_add_bytes(text, start, (size_t)(at - start));
        text_format(text, "\\u%04X", utf8_code(at));
        start = at + length;
    }
    text_add(text, start);
}

void json_finish(json_t *document, Text *text) {
    Arena scratch = {0};
    Text json = text_new(&scratch);
    json_dump_callback(document, append, &json, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    add_inert(text, json.data);
    arena_free(&scratch);
    text_add_char(text, '\n');
    json_decref(document);
}

void json_add_compact(json_t *value, Text *text) {
    json_dump_callback(value, append, text, JSON_COMPACT);
    json_decref(value);
}

void json_add_lines(json_t *object, const char *key, const DiffLines *lines) {
    json_t *array = json_add_array(object, key);
    vec_each (line, *lines) {
        json_t *item = json_object();
        json_set_text(item, "kind", (char[]){(char)line->kind, 0});
        json_set_text(item, "text", line->text);
        if (line->number) json_set_number(item, "line", line->number);
        if (line->marked) json_object_set_new(item, "marked", json_true());
        json_array_append_new(array, item);
    }
}

json_t *json_finding(const Finding *finding) {
    json_t *object = json_object();
    json_set_text(object, "rule", rule_name(finding->rule));
    json_set_text(object, "severity", severity_name(finding->severity));
    json_set_text(object, "message", finding->message);
    json_set_text(object, "file", finding->file);
    json_set_number(object, "line", finding->line);
    json_set_heat(object, finding->heat);
    json_set_text(object, "path", finding->path);
    json_set_text(object, "subject", finding->subject);
    json_object_set_new(object, "causes", json_texts(&finding->causes));
    json_object_set_new(object, "caused_by",
                        finding->caused_by == NO_CAUSE ? json_null()
                                                       : json_integer(finding->caused_by));
    json_set_text(object, "mend", finding->fix);
    json_set_text(object, "accepted", finding->accepted);
    json_add_lines(object, "source", &finding->source);
    json_add_lines(object, "code", &finding->code);
    return object;
}

json_t *json_detail(const MethodReport *method, Syntax syntax) {
    bool has_code = method->bodies.count;
    vec_each (finding, method->findings) has_code |= finding->view.rows.count > 0;
    if (!has_code) return NULL;
    json_t *detail = json_object();
    json_t *findings = json_add_array(detail, "findings"),
           *bodies = json_add_array(detail, "bodies");
    vec_each (finding, method->findings)
        json_array_append_new(findings, finding->view.rows.count ? json_view(&finding->view, syntax)
                                                                 : json_null());
    vec_each (body, method->bodies) json_array_append_new(bodies, json_view(body, syntax));
    json_add_lines(detail, "inlining", &method->inlining);
    return detail;
}

static json_t *json_method(const MethodReport *method, const CaseReport *entry, int run) {
    json_t *object = json_object();
    json_set_text(object, "method", method->name);
    json_set_text(object, "status", status_name(method->status));
    json_t *findings = json_add_array(object, "findings");
    vec_each (finding, method->findings) json_array_append_new(findings, json_finding(finding));
    json_set_text(object, "case", entry->name);
    json_set_number(object, "run", run);
    json_object_set_new(object, "checked", json_boolean(method->judged));
    json_set_text(object, "old_fingerprint", method->old_fingerprint);
    json_set_text(object, "new_fingerprint", method->new_fingerprint);
    json_set_number(object, "blocks", method->blocks);
    json_set_heat(object, method->heat);
    json_set_number(object, "changed_blocks", method->changed_blocks);
    json_object_set_new(object, "notes", json_texts(&method->notes));
    json_add_lines(object, "code", &method->code);
    json_t *detail = json_detail(method, SYNTAX_INTEL);
    json_object_set_new(object, "detail", detail ? json_packed(detail) : json_null());
    return object;
}

static json_t *json_run(const CaseReport *entry) {
    json_t *object = json_object();
    json_set_text(object, "case", entry->name);
    json_set_text(object, "jdk", entry->jdk);
    json_set_text(object, "profile", entry->profile);
    json_set_text(object, "old", entry->old);
    json_set_text(object, "new", entry->new);
    json_object_set_new(object, "skipped", json_boolean(entry->skipped));
    json_object_set_new(object, "canary_triggered", json_boolean(entry->canary_triggered));
    json_object_set_new(object, "notes", json_texts(&entry->notes));
    json_object_set_new(object, "errors", json_texts(&entry->errors));
    return object;
}

json_t *json_report(const Report *report) {
    json_t *document = json_document();
    json_set_text(document, "verdict", verdict_name(report_verdict(report)));
    json_t *methods = json_add_array(document, "methods"), *runs = json_add_array(document, "runs");
    for (int run = 0; run < report->cases.count; run++) {
        const CaseReport *entry = &report->cases.items[run];
        vec_each (method, entry->methods)
            json_array_append_new(methods, json_method(method, entry, run));
        json_array_append_new(runs, json_run(entry));
    }
    json_object_set_new(document, "notes", json_texts(&report->notes));
    json_object_set_new(document, "errors", json_texts(&report->errors));
    const Shard *shard = &report->shard;
    json_object_set_new(document, "shard",
                        shard->count ? json_pack("{s:i,s:i,s:s}", "index", shard->index, "count",
                                                 shard->count, "plan", shard->plan)
                                     : json_null());
    return document;
}
