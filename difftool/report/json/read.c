// Reads a report back. Whatever the verdict depends on must be there and be valid, and the verdict
// that the file states must follow from what it holds: a report that has lost a finding on its way
// between CI jobs must not pass. Whatever is only shown may be missing.
#include "difftool/report/json/json.h"

#include "difftool/os/files.h"
#include "difftool/report/json/code.h"

#include <limits.h>

static const char *text_at(Arena *arena, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? arena_string(arena, text) : NULL;
}

static int number_at(const json_t *object, const char *key, int fallback) {
    const json_t *number = json_object_get(object, key);
    json_int_t value = json_integer_value(number);
    return json_is_integer(number) && value >= 0 && value <= INT_MAX ? (int)value : fallback;
}

static bool is_true(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static Strings texts_at(Arena *arena, const json_t *object, const char *key) {
    Strings texts = {0};
    each_item (item, object, key)
        vec_push(arena, texts,
                 json_is_string(item) ? arena_string(arena, json_string_value(item)) : "?");
    return texts;
}

static bool read_line(Arena *arena, const json_t *object, DiffLine *line) {
    const char *kind = text_at(arena, object, "kind"), *text = text_at(arena, object, "text");
    if (!kind || !text || !*kind || !strchr(" -+@", *kind)) return false;
    *line =
        (DiffLine){(LineKind)*kind, number_at(object, "line", 0), is_true(object, "marked"), text};
    double heat = json_number_value(json_object_get(object, "heat"));
    if (heat > 0 && heat <= 100) line->heat = (float)heat;
    return true;
}

static DiffLines lines_at(Arena *arena, const json_t *object, const char *key) {
    DiffLines lines = {0};
    each_item (item, object, key) {
        DiffLine line;
        if (read_line(arena, item, &line)) vec_push(arena, lines, line);
    }
    return lines;
}

static CallLines calls_at(Arena *arena, const json_t *object, const char *key) {
    CallLines calls = {0};
    each_item (item, object, key) {
        CallLine call = {.callee = text_at(arena, item, "callee"),
                         .replaces = is_true(item, "replaces")};
        const char *fate = text_at(arena, item, "fate");
        for (CallFate known = 0; known < FATE_COUNT; known++) {
            if (same(call_fate_name(known), fate)) call.fate = known;
        }
        if (read_line(arena, item, &call.line)) vec_push(arena, calls, call);
    }
    return calls;
}

// 0 for what no estimate can be.
static double estimate_at(const json_t *object, const char *key) {
    double figure = json_number_value(json_object_get(object, key));
    return figure > 0 && figure < 1e15 ? figure : 0;
}

static bool read_finding(Arena *arena, const json_t *object, MethodReport *method) {
    const json_t *weight = json_object_get(object, "weight");
    Finding finding = {
        .observed.weight = {estimate_at(weight, "ratio"), estimate_at(weight, "added"),
                            estimate_at(weight, "carried")},
        .observed.saving = estimate_at(object, "saving"),
        .observed.terms.loop.ordinal = number_at(object, "loop", 0),
        .states_cost = is_true(weight, "stated"),
        .owner = text_at(arena, object, "owner"),
        .subject = text_at(arena, object, "subject"),
        .message = text_at(arena, object, "message"),
        .proviso = text_at(arena, object, "proviso"),
        .file = text_at(arena, object, "file"),
        .path = text_at(arena, object, "path"),
        .line = number_at(object, "line", 0),
        .heat = json_number_value(json_object_get(object, "heat")),
        .causes = texts_at(arena, object, "causes"),
        .caused_by = number_at(object, "caused_by", NO_CAUSE),
        .fix = text_at(arena, object, "mend"),
        .accepted = text_at(arena, object, "accepted"),
        .source = lines_at(arena, object, "source"),
        .code = lines_at(arena, object, "code"),
    };
    const char *step = text_at(arena, object, "decided_by");
    for (VerdictStep known = 0; known < STEP_COUNT; known++) {
        if (same(verdict_step_name(known), step)) finding.decided_by = known;
    }
    if (!rule_parse(text_at(arena, object, "rule"), &finding.rule)) return false;
    if (!severity_parse(text_at(arena, object, "severity"), &finding.severity)) return false;
    if (finding.severity == SEVERITY_OFF || !finding.message || !finding.file) return false;
    // A cause comes before its effects, so following causes always ends.
    if (finding.caused_by >= method->findings.count) return false;
    vec_push(arena, method->findings, finding);
    return true;
}

static bool read_views(Arena *arena, const json_t *detail, MethodReport *method) {
    each_item (item, detail, "findings") {
        if (item_index >= (size_t)method->findings.count) return false;
        if (json_is_null(item)) continue;
        if (!json_read_view(arena, item, &method->findings.items[item_index].view)) return false;
    }
    each_item (item, detail, "bodies") {
        CodeView body;
        if (!json_read_view(arena, item, &body)) return false;
        vec_push(arena, method->bodies, body);
    }
    method->inlining = calls_at(arena, detail, "inlining");
    return true;
}

// Reports from before there was any detail lack the field.
static bool read_detail(Arena *arena, const json_t *packed, MethodReport *method) {
    if (!packed || json_is_null(packed)) return true;
    json_t *detail = json_unpacked(packed);
    bool is_valid = detail && read_views(arena, detail, method);
    json_decref(detail);
    return is_valid;
}

static bool read_method(Arena *arena, const json_t *object, Report *report) {
    MethodReport method = {
        .name = text_at(arena, object, "method"),
        .old_fingerprint = text_at(arena, object, "old_fingerprint"),
        .new_fingerprint = text_at(arena, object, "new_fingerprint"),
        .judged = is_true(object, "checked"),
        .blocks = number_at(object, "blocks", 0),
        .heat = json_number_value(json_object_get(object, "heat")),
        .changed_blocks = number_at(object, "changed_blocks", 0),
        .notes = texts_at(arena, object, "notes"),
        .code = lines_at(arena, object, "code"),
    };
    const char *status = text_at(arena, object, "status");
    while (method.status < STATUS_COUNT && !same(status_name(method.status), status))
        method.status++;
    int run = number_at(object, "run", INT_MAX);
    if (!method.name || method.status == STATUS_COUNT || run >= report->cases.count) return false;
    if (!json_is_array(json_object_get(object, "findings"))) return false;
    each_item (finding, object, "findings") {
        if (!read_finding(arena, finding, &method)) return false;
    }
    if (!read_detail(arena, json_object_get(object, "detail"), &method)) return false;
    vec_push(arena, report->cases.items[run].methods, method);
    return true;
}

// It is only shown, since the findings have their severities already.
static Timing read_timing(const json_t *object) {
    Timing timing = {TIMING_UNCLEAR, json_number_value(json_object_get(object, "ratio")),
                     json_number_value(json_object_get(object, "low")),
                     json_number_value(json_object_get(object, "high")),
                     number_at(object, "pairs", 0)};
    const char *result = json_string_value(json_object_get(object, "result"));
    while (timing.result != TIMING_NONE && !same(timing_result_name(timing.result), result))
        timing.result--;
    if (timing.low <= 0 || timing.low > timing.ratio || timing.ratio > timing.high)
        timing.ratio = 0;
    return timing;
}

static CaseReport read_run(Arena *arena, const json_t *object) {
    return (CaseReport){
        .name = text_at(arena, object, "case"),
        .jdk = text_at(arena, object, "jdk"),
        .profile = text_at(arena, object, "profile"),
        .old = text_at(arena, object, "old"),
        .new = text_at(arena, object, "new"),
        .skipped = is_true(object, "skipped"),
        .is_reused = is_true(object, "reused"),
        .canary_triggered = is_true(object, "canary_triggered"),
        .timing = read_timing(json_object_get(object, "timing")),
        .estimate = estimate_at(json_object_get(object, "estimate"), "ratio"),
        .notes = texts_at(arena, object, "notes"),
        .errors = texts_at(arena, object, "errors"),
    };
}

static bool read_caveat(Arena *arena, const json_t *object, Report *report) {
    Caveat caveat = {
        .case_name = text_at(arena, object, "case"),
        .message = text_at(arena, object, "message"),
        .file = text_at(arena, object, "file"),
        .line = number_at(object, "line", 0),
        .path = text_at(arena, object, "path"),
    };
    const char *kind = text_at(arena, object, "kind");
    while (caveat.kind < CAVEAT_KIND_COUNT && !same(caveat_name(caveat.kind), kind)) caveat.kind++;
    if (caveat.kind == CAVEAT_KIND_COUNT || !caveat.message || !caveat.file) return false;
    vec_push(arena, report->caveats, caveat);
    return true;
}

static bool read_document(Arena *arena, const json_t *document, Report *report) {
    const json_t *shard = json_object_get(document, "shard");
    *report = (Report){.notes = texts_at(arena, document, "notes"),
                       .errors = texts_at(arena, document, "errors")};
    report->shard = (Shard){number_at(shard, "index", 0), number_at(shard, "count", 0),
                            text_at(arena, shard, "plan")};
    each_item (run, document, "runs") vec_push(arena, report->cases, read_run(arena, run));
    each_item (method, document, "methods") {
        if (!read_method(arena, method, report)) return false;
    }
    each_item (caveat, document, "caveats") {
        if (!read_caveat(arena, caveat, report)) return false;
    }
    bool is_in_range = report->shard.index >= 1 && report->shard.index <= report->shard.count;
    if (!json_is_null(shard) && !is_in_range) return false;
    return same(text_at(arena, document, "verdict"), verdict_name(report_verdict(report)));
}

// Jansson needs up to a hundred times the bytes of a document that is all punctuation. A report is
// ten levels deep, and one with the whole code of a thousand changed methods has a million values.
static bool is_within_limits(const char *path, const char *json, Error *error) {
    enum { MAX_DEPTH = 64, MAX_VALUES = 8000000 };
    int depth = 0, values = 0;
    bool in_string = false;
    for (const char *at = json; *at; at++) {
        in_string ^= *at == '"';
        if (in_string && *at == '\\' && at[1]) at++;
        if (in_string) continue;
        bool opens = *at == '[' || *at == '{';
        depth += opens - (*at == ']' || *at == '}');
        values += opens || *at == ',';
        if (depth <= MAX_DEPTH && values <= MAX_VALUES) continue;
        bool is_deep = depth > MAX_DEPTH;
        return fail(error,
                    "%s: it has more %s than the limit of %d. Check that it is a report of "
                    "`jitgate check`; if so, leave out --asm or use more shards.",
                    path, is_deep ? "levels of nesting" : "values",
                    is_deep ? MAX_DEPTH : MAX_VALUES);
    }
    return true;
}

bool json_read_report(Arena *arena, const char *path, Report *report, Error *error) {
    Text contents;
    if (!file_read(arena, same(path, "-") ? "/dev/stdin" : path, &contents, error)) return false;
    const char *start = contents.data;
    if (starts_with(start, "\xef\xbb\xbf")) start += 3; // a byte order mark, which Jansson refuses
    if (!is_within_limits(path, start, error)) return false;
    json_error_t problem;
    json_t *document = json_loads(start, 0, &problem);
    if (!document)
        return fail(error,
                    "%s:%d: this is not JSON: %s. Write each shard's report with `jitgate check "
                    "--format json -o FILE`.",
                    path, MAX_OF(problem.line, 1), problem.text);
    int schema = number_at(document, "schema", 0);
    bool is_read = schema == JSON_SCHEMA && read_document(arena, document, report);
    json_decref(document);
    if (schema > JSON_SCHEMA)
        return fail(error, "%s: it has schema %d, from a newer jitgate. Upgrade jitgate.", path,
                    schema);
    if (is_read) return true;
    return fail(error,
                "%s: this is not a whole report of `jitgate check`. Write it again with "
                "--format json -o FILE.",
                path);
}
