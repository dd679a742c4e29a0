// The log has two parts. Events (<nmethod>, <uncommon_trap>) are written as they happen, among the
// assembly. Each compiler thread's <task> elements follow when the JVM exits, so the bodies are
// known by then. Only the structure of tags is relied on; their wording is passed along as it is.
#include "normalizer/read/compile_log.h"

#include "normalizer/names.h"
#include "normalizer/read/headers.h"
#include "normalizer/read/parse_tree.h"

static Body *body_of(LogReader *reader, const Tag *tag) {
    int id = tag_number(tag, "compile_id", -1);
    if (!reader->listing->has_code) return map_find(&reader->logged, &id, sizeof id);
    const Bodies *bodies = &reader->listing->bodies;
    for (; reader->indexed_bodies < bodies->count; reader->indexed_bodies++) {
        Body *body = bodies->items[reader->indexed_bodies];
        *map_place(reader->arena, &reader->bodies, &body->compile_id, sizeof(int)) = body;
    }
    return map_find(&reader->bodies, &id, sizeof id);
}

// Until code shows up, it may be that this tag is all that there is of a compilation.
static void add_logged_body(LogReader *reader, const Tag *tag, const MethodHistory *history) {
    const char *spelled = tag_value(tag, "compiler"), *kind = tag_value(tag, "compile_kind");
    const char *compiler = spelled ? header_compiler(spelled) : NULL;
    if (reader->listing->has_code || !compiler || same(kind, "c2n")) return;
    Body *body = NEW(reader->arena, Body);
    *body = (Body){.name = history->name,
                   .signature = history->signature,
                   .compiler = compiler,
                   .compile_id = tag_number(tag, "compile_id", 0),
                   .osr = same(kind, "osr"),
                   .bytecode_size = history->bytecode_size,
                   .compilations = 1,
                   .vm = reader->listing->vm,
                   .coverage = COVERAGE_NONE};
    if (listing_takes_outlines(reader->listing)) {
        body->outline = NEW(reader->arena, Outline);
        body->outline->path = reader->lines->name;
    }
    vec_push(reader->arena, reader->listing->logged, body);
    *map_place(reader->arena, &reader->logged, &body->compile_id, sizeof(int)) = body;
}

static void end_passage(LogReader *reader) {
    if (reader->outline) vec_last(reader->outline->tags).end = reader->lines->place.end;
    reader->outline = NULL;
}

// Leaves the element that starts on this line for outline_fill() to read.
static void begin_passage(LogReader *reader, Outline *outline) {
    end_passage(reader);
    Passage line = reader->lines->place;
    bool is_in_last = outline->tags.count && vec_last(outline->tags).end > line.start;
    if (!is_in_last) vec_push(reader->arena, outline->tags, line);
    reader->outline = outline;
}

static void on_nmethod(LogReader *reader, const Tag *tag) {
    reader->is_tiered |= tag_value(tag, "level") != NULL;
    if (reader->listing->is_outlined && reader->listing->has_code) return;
    MethodHistory *history = log_spelled_method(reader, tag);
    if (!history) return;
    add_logged_body(reader, tag, history);
    int tier =
        tag_number(tag, "level", is_one_of(tag_value(tag, "compiler"), "c2 C2") ? C2_TIER : 0);
    // Tier 1 is a final verdict that a method is trivial, and may come after tier 3.
    bool is_final = history->highest_tier == C2_TIER || history->highest_tier == TRIVIAL_TIER;
    if (tier == C2_TIER || (!is_final && (tier == TRIVIAL_TIER || tier > history->highest_tier)))
        history->highest_tier = tier;
    history->calls = tag_number(tag, "count", history->calls);
}

static void on_task_end(LogReader *reader, const Tag *tag) {
    (void)tag;
    end_passage(reader);
    arena_free(&reader->task_arena);
    reader->entities = (Map){0};
    reader->task_method = NULL;
    reader->body = reader->open_body = NULL;
    reader->late_site = NULL;
    reader->depth = 0;
    reader->last_call = -1;
}

static void on_task(LogReader *reader, const Tag *tag) {
    on_task_end(reader, tag);
    reader->is_c1 = tag_number(tag, "level", C2_TIER) != C2_TIER;
    if (reader->is_c1 && !body_of(reader, tag)) return;
    reader->has_run = tag_number(tag, "count", 0) > 1 || tag_number(tag, "backedge_count", 0) > 0;
    reader->task_method = log_spelled_method(reader, tag);
    reader->task_is_osr = tag_value(tag, "osr_bci");
    reader->body = reader->task_method ? body_of(reader, tag) : NULL;
    if (reader->body && !body_has_code(reader->body))
        reader->body->osr_bci = tag_number(tag, "osr_bci", 0);
    if (reader->body && !*reader->body->signature)
        reader->body->signature = reader->task_method->signature;
    Outline *outline = reader->body ? reader->body->outline : NULL;
    reader->skims = outline || (!reader->body && reader->listing->is_outlined);
    if (!outline) return;
    outline->is_tiered = reader->is_tiered;
    begin_passage(reader, outline);
}

static void on_task_done(LogReader *reader, const Tag *tag) {
    if (reader->body) reader->body->has_log = true;
    if (reader->is_c1) return;
    MethodHistory *history = reader->task_method;
    if (tag_number(tag, "success", 0)) history->failure = NULL;
    if (!reader->task_is_osr) history->standard_failure = history->failure;
}

// C2 may start again with fewer optimizations, and only the last attempt made the code.
static void on_failure(LogReader *reader, const Tag *tag) {
    if (!reader->is_c1) reader->task_method->failure = log_keep(reader, tag_value(tag, "reason"));
    reader->late_site = NULL;
    reader->depth = 0;
    reader->last_call = -1;
    if (!reader->body) return;
    int kept = 0;
    vec_each (decision, reader->body->decisions) {
        if (decision->kind == DECISION_DEOPTIMIZED)
            reader->body->decisions.items[kept++] = *decision;
    }
    reader->body->decisions.count = kept;
    reader->body->branches.count = 0;
}

// Inside a task this tag only notes that a trap was planted. With a thread, one was hit.
static void on_uncommon_trap(LogReader *reader, const Tag *tag) {
    if (!tag_value(tag, "thread")) return;
    Body *body = body_of(reader, tag);
    if (body && body->outline) {
        body->outline->was_deoptimized = true;
        begin_passage(reader, body->outline);
        body = NULL;
    }
    parse_tree_open_element(reader, body,
                            (Decision){.kind = DECISION_DEOPTIMIZED,
                                       .reason = log_keep(reader, tag_value(tag, "reason")),
                                       .times = 1});
}

static void on_uncommon_trap_end(LogReader *reader, const Tag *tag) {
    end_passage(reader);
    parse_tree_close_decision(reader, tag);
}

static void on_log(LogReader *reader, const Tag *tag) {
    (void)tag;
    reader->listing->is_log = reader->listing->is_in_log = true;
}

static void on_log_end(LogReader *reader, const Tag *tag) {
    (void)tag;
    reader->listing->finished = true;
    reader->listing->is_in_log = false;
}

static void on_writer(LogReader *reader, const Tag *tag) {
    reader->writer = tag_number(tag, "thread", 0);
}

static void on_task_queued(LogReader *reader, const Tag *tag) {
    if (reader->listing->is_outlined) return;
    Arena scratch = {0};
    const char *name, *signature;
    if (name_parse_logged(&scratch, tag_value(tag, "method"), &name, &signature) &&
        !name_is_jdk(name))
        vec_push(reader->arena, reader->listing->requests,
                 (Request){log_keep(reader, name), reader->writer});
    arena_free(&scratch);
}

static const TagHandler outcome_handlers[] = {
    {"failure", on_failure},
    {"task_done", on_task_done},
    {"/task", on_task_end},
    {NULL},
};

static const TagHandler other_handlers[] = {
    {"task", on_task},
    {"writer", on_writer},
    {"task_queued", on_task_queued},
    {"jvms", parse_tree_add_frame},
    {"nmethod", on_nmethod},
    {"uncommon_trap", on_uncommon_trap},
    {"/uncommon_trap", on_uncommon_trap_end},
    {"hotspot_log", on_log},
    {"/hotspot_log", on_log_end},
    {NULL},
};

// The name ends at anything but a letter or '_'.
static const TagHandler *handler_among(const TagHandler *handler, const char *name) {
    for (; handler->name; handler++) {
        const char *rest = name, *wanted = handler->name;
        for (; *wanted && *rest == *wanted; rest++) wanted++;
        if (!*wanted && *rest != '_' && !is_letter(*rest)) return handler;
    }
    return NULL;
}

static const TagHandler *handler_for(const LogReader *reader, const char *name) {
    const TagHandler *handler = NULL;
    if (reader->task_method && !reader->skims) handler = handler_among(parse_tree_handlers, name);
    if (reader->task_method && !handler) handler = handler_among(outcome_handlers, name);
    return handler ? handler : handler_among(other_handlers, name);
}

bool compile_log_wants(const LogReader *reader, const char *line) {
    return handler_for(reader, line + 1) || strchr(line + 1, '<') || starts_with(line, "<jitlog");
}

void compile_log_read_tag(LogReader *reader, const Tag *tag) {
    const TagHandler *handler = handler_for(reader, tag->name);
    if (handler) handler->handle(reader, tag);
}

void compile_log_finish(LogReader *reader) {
    vec_each (item, reader->listing->bodies) {
        Body *body = *item;
        if (!body->osr || !body->has_log) continue;
        const char *key = body_full_name(&reader->task_arena, body);
        const MethodHistory *history = map_get(&reader->listing->histories, key);
        if (history) body->standard_failure = history->standard_failure;
    }
    on_task_end(reader, NULL);
}
