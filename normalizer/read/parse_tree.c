#include "normalizer/read/parse_tree.h"

#include "normalizer/names.h"

enum {
    FIRST_ARRAY_LOAD = 46,
    FIRST_ARRAY_STORE = 79,
    ARRAY_TYPES = 8
}; // JVMS 6.5: iaload, iastore

// A <klass>, <type> or <method> that later tags refer to by id.
typedef struct {
    const char *name;
    const char *descriptor; // a type's, or a method's signature
    int bytes, invocations;
} Entity;

static const Entity *entity(const LogReader *reader, const char *id) {
    static const Entity unknown = {.name = "?", .descriptor = ""};
    const Entity *found = id ? map_get(&reader->entities, id) : NULL;
    return found ? found : &unknown;
}

static void define(LogReader *reader, const Tag *tag, Entity defined) {
    const char *id = tag_value(tag, "id");
    Arena *arena = &reader->task_arena;
    if (id) map_put(arena, &reader->entities, id, arena_copy(arena, &defined, sizeof defined));
}

static void on_type(LogReader *reader, const Tag *tag) {
    const char *name = tag_value(tag, "name");
    if (!name || !*name) return;
    char letter[2] = {(char)(name[0] - 'a' + 'A')};
    if (same(name, "long")) letter[0] = 'J';
    if (same(name, "boolean")) letter[0] = 'Z';
    define(reader, tag, (Entity){log_keep(reader, name), log_keep(reader, letter), 0});
}

static void on_klass(LogReader *reader, const Tag *tag) {
    Arena *arena = &reader->task_arena;
    const char *raw = tag_value(tag, "name");
    if (!raw) return;
    const char *name = name_of_class(arena, raw, raw + strlen(raw));
    const char *descriptor = name_with_slashes(arena, name);
    if (*name != '[') descriptor = arena_format(arena, "L%s;", descriptor);
    define(reader, tag, (Entity){name_of_type(arena, name), descriptor, 0});
}

static void on_method(LogReader *reader, const Tag *tag) {
    Arena *arena = &reader->task_arena;
    const char *name = tag_value(tag, "name"), *arguments = tag_value(tag, "arguments");
    if (!name) return;
    Text signature = text_new(arena);
    text_add_char(&signature, '(');
    Strings ids = strings_split(arena, arguments ? arguments : "", " ");
    vec_each (id, ids) text_add(&signature, entity(reader, *id)->descriptor);
    text_format(&signature, ")%s", entity(reader, tag_value(tag, "return"))->descriptor);
    const char *holder = entity(reader, tag_value(tag, "holder"))->name;
    define(reader, tag,
           (Entity){arena_format(arena, "%s::%s", holder, name), signature.data,
                    tag_number(tag, "bytes", 0), tag_number(tag, "iicount", 0)});
}

static ParseScope *scope(LogReader *reader) {
    return reader->depth > 0 && reader->depth <= MAX_FRAMES ? &reader->scopes[reader->depth - 1]
                                                            : NULL;
}

static const Site *current_site(LogReader *reader) {
    const ParseScope *at = scope(reader);
    if (!reader->body || !at) return reader->late_site;
    return body_site(reader->arena, reader->body, at->method, at->bci, 0, at->caller);
}

// Parsing a callee is the proof that it was inlined, whatever was said of it before.
static void confirm_inlined(LogReader *reader, const Site *site, const Entity *callee) {
    MethodHistory *history = log_history(reader, callee->name, callee->descriptor);
    if (history != reader->task_method && !reader->is_c1)
        history->inlined_into = reader->task_method->name;
    if (!reader->body || !site) return;
    for (int i = reader->body->decisions.count - 1; i >= 0; i--) {
        Decision *decision = &reader->body->decisions.items[i];
        if (decision->site != site || !same(decision->subject, callee->name)) continue;
        if (decision->kind == DECISION_CALLED) decision->reason = NULL;
        decision->kind = DECISION_INLINED;
        return;
    }
    vec_push(reader->arena, reader->body->decisions,
             (Decision){.kind = DECISION_INLINED,
                        .site = site,
                        .subject = history->name,
                        .signature = history->signature,
                        .bytes = callee->bytes});
}

static void on_parse(LogReader *reader, const Tag *tag) {
    const Entity *method = entity(reader, tag_value(tag, "method"));
    const Site *caller = current_site(reader);
    if (reader->depth > 0 || caller) confirm_inlined(reader, caller, method);
    if (reader->body && !reader->depth && !caller) reader->body->invocations = method->invocations;
    reader->depth++;
    ParseScope *inner = scope(reader);
    if (inner)
        *inner = (ParseScope){log_keep(reader, method->name), caller, NO_BCI, method->invocations};
}

static void on_parse_end(LogReader *reader, const Tag *tag) {
    (void)tag;
    reader->depth -= reader->depth > 0;
}

static Decision *decided_before(const Body *body, const Decision *decision) {
    // A block that is parsed twice repeats its decisions soon after, so a short look back will do.
    enum { LOOK_BACK = 64 };
    for (int i = MAX_OF(body->decisions.count - LOOK_BACK, 0); i < body->decisions.count; i++) {
        Decision *old = &body->decisions.items[i];
        if (old->kind != decision->kind || old->site != decision->site) continue;
        if (same(old->subject, decision->subject)) return old;
    }
    return NULL;
}

static void decide(LogReader *reader, Body *body, Decision decision) {
    if (!decision.site) return;
    Decision *old = decided_before(body, &decision);
    if (old) {
        old->times += decision.times;
    } else {
        vec_push(reader->arena, body->decisions, decision);
    }
}

// A method's profile starts when C1 compiles it, and lacks the calls before that. The thresholds of
// tiered compilation say how many those were: 256; or about 104 if it has loops, and then it comes
// to C2 sooner too; or, if those are very long, 60,000 of its first 100,000 iterations.
static float profiled_calls(const LogReader *reader, int invocations) {
    enum { FEWEST_WITHOUT_LOOPS = 1500 };
    if (!reader->is_tiered) return 0.67F * (float)invocations; // InterpreterProfilePercentage
    float unprofiled = invocations < FEWEST_WITHOUT_LOOPS ? 104 : 256;
    return (float)invocations - MIN_OF(unprofiled, 0.6F * (float)invocations);
}

static float per_call(int count, float calls) {
    return count > 0 && calls > 0 ? (float)count / calls : 0;
}

// C2 scales the counts of branches up to all of a method's calls. Before JDK 18 it does not if the
// method has made more iterations than calls, and its first branch then shows another number.
static void on_branch(LogReader *reader, const Tag *tag) {
    enum { FIRST_THAT_ALWAYS_SCALES = 18 };
    ParseScope *at = scope(reader);
    if (!reader->body || !at) return;
    int taken = tag_number(tag, "taken", 0), not_taken = tag_number(tag, "not_taken", 0);
    if (at->calls_of_branches == 0) {
        float first = ((float)taken + (float)not_taken) / (float)MAX_OF(at->invocations, 1);
        int release = reader->listing->vm->release;
        bool is_scaled = !reader->is_tiered || !release || release >= FIRST_THAT_ALWAYS_SCALES ||
                         (first > 0.97F && first < 1.03F);
        at->calls_of_branches =
            is_scaled ? (float)at->invocations : profiled_calls(reader, at->invocations);
    }
    Branch branch = {current_site(reader), tag_number(tag, "target_bci", 0),
                     per_call(taken, at->calls_of_branches),
                     per_call(not_taken, at->calls_of_branches)};
    if (branch.taken + branch.not_taken > 0)
        vec_push(reader->arena, reader->body->branches, branch);
}

static void on_bytecode(LogReader *reader, const Tag *tag) {
    static const char *const elements[ARRAY_TYPES] = {"int",       "long", "float", "double",
                                                      "reference", "byte", "char",  "short"};
    ParseScope *at = scope(reader);
    if (!at || !reader->body) return;
    at->bci = tag_number(tag, "bci", NO_BCI);
    int code = tag_number(tag, "code", 0);
    bool is_store = code >= FIRST_ARRAY_STORE;
    int type = code - (is_store ? FIRST_ARRAY_STORE : FIRST_ARRAY_LOAD);
    // C1 logs only some of its bytecodes.
    if (code < FIRST_ARRAY_LOAD || type >= ARRAY_TYPES || reader->is_c1) return;
    decide(reader, reader->body,
           (Decision){.kind = is_store ? DECISION_ARRAY_STORE : DECISION_ARRAY_LOAD,
                      .site = current_site(reader),
                      .subject = elements[type]});
}

static void read_receivers(LogReader *reader, const Tag *tag, Decision *call) {
    static const char *const keys[][2] = {{"receiver", "receiver_count"},
                                          {"receiver2", "receiver2_count"}};
    long long named = 0;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *id = tag_value(tag, keys[i][0]);
        if (id)
            vec_push(reader->arena, call->receivers, log_keep(reader, entity(reader, id)->name));
        named += tag_number(tag, keys[i][1], 0);
    }
    // Counts are scaled and racy, so a small remainder is not a third type.
    call->more_receivers =
        call->receivers.count == 2 && named * 100 < tag_number(tag, "count", 0) * 99LL;
}

// After a virtual call the log has one for each receiver that C2 singles out, with the whole count.
static float share_of_receiver(LogReader *reader, const Tag *tag, const Decision *call) {
    if (call->is_virtual) {
        float count = (float)MAX_OF(tag_number(tag, "count", 0), 1);
        reader->virtual_site = call->site;
        reader->shares[0] = (float)tag_number(tag, "receiver_count", 0) / count;
        reader->shares[1] = (float)tag_number(tag, "receiver2_count", 0) / count;
        return 1;
    }
    float share = call->site == reader->virtual_site ? reader->shares[0] : 0;
    reader->shares[0] = reader->shares[1];
    reader->shares[1] = 0;
    return share > 0 && share < 1 ? share : 1;
}

static void on_call(LogReader *reader, const Tag *tag) {
    const Site *site = current_site(reader);
    reader->last_call = -1;
    if (!reader->body || !site) return;
    const Entity *callee = entity(reader, tag_value(tag, "method"));
    const ParseScope *at = scope(reader);
    Decision call = {
        .kind = DECISION_CALLED,
        .site = site,
        .subject = log_keep(reader, callee->name),
        .signature = log_keep(reader, callee->descriptor),
        .bytes = callee->bytes,
        .is_virtual = tag_number(tag, "virtual", 0),
        .never_ran = reader->has_run && tag_number(tag, "count", -1) == 0,
        .runs =
            per_call(tag_number(tag, "count", 0), at ? profiled_calls(reader, at->invocations) : 0),
    };
    read_receivers(reader, tag, &call);
    call.runs *= share_of_receiver(reader, tag, &call);
    reader->last_call = reader->body->decisions.count;
    vec_push(reader->arena, reader->body->decisions, call);
}

static Decision *last_call(LogReader *reader) {
    return reader->body && reader->last_call >= 0
               ? &reader->body->decisions.items[reader->last_call]
               : NULL;
}

static void on_inline_verdict(LogReader *reader, const Tag *tag) {
    Decision *call = last_call(reader);
    // After a receiver's method was inlined, a failure is about the call that other receivers take.
    if (!call || call->kind != DECISION_CALLED) return;
    if (same(tag->name, "inline_success")) call->kind = DECISION_INLINED;
    call->reason = log_keep(reader, tag_value(tag, "reason"));
    if (reader->is_c1 && same(call->reason, "intrinsic")) call->kind = DECISION_INTRINSIC;
}

static void on_intrinsic(LogReader *reader, const Tag *tag) {
    Decision *call = last_call(reader);
    if (!call) return;
    call->kind = DECISION_INTRINSIC;
    call->reason = log_keep(reader, tag_value(tag, "id"));
}

void parse_tree_open_element(LogReader *reader, Body *body, Decision decision) {
    reader->open_body = body;
    reader->open_decision = decision;
    reader->frame_count = 0;
}

void parse_tree_add_frame(LogReader *reader, const Tag *tag) {
    if (!reader->open_body || reader->frame_count == MAX_FRAMES) return;
    const MethodHistory *spelled = log_spelled_method(reader, tag);
    const char *method =
        spelled ? spelled->name : log_keep(reader, entity(reader, tag_value(tag, "method"))->name);
    reader->frames[reader->frame_count++] =
        (Site){.method = method, .bci = tag_number(tag, "bci", NO_BCI)};
}

static const Site *close_element(LogReader *reader) {
    const Site *site = NULL;
    while (reader->open_body && reader->frame_count > 0) {
        const Site *frame = &reader->frames[--reader->frame_count];
        site = body_site(reader->arena, reader->open_body, frame->method, frame->bci, 0, site);
    }
    reader->open_body = NULL;
    return site;
}

void parse_tree_close_decision(LogReader *reader, const Tag *tag) {
    (void)tag;
    Body *body = reader->open_body;
    reader->open_decision.site = close_element(reader);
    // In a damaged log this may close a <late_inline>, which is no decision.
    if (body && !decision_is_call(&reader->open_decision))
        decide(reader, body, reader->open_decision);
}

static void on_eliminated_allocation(LogReader *reader, const Tag *tag) {
    const char *type = entity(reader, tag_value(tag, "type"))->name;
    parse_tree_open_element(
        reader, reader->body,
        (Decision){.kind = DECISION_REMOVED_ALLOCATION, .subject = log_keep(reader, type)});
}

static void on_eliminated_lock(LogReader *reader, const Tag *tag) {
    bool is_unlock =
        same(tag_value(tag, "class"), "unlock") || same(tag_value(tag, "class_id"), "unlock");
    parse_tree_open_element(reader, is_unlock ? NULL : reader->body,
                            (Decision){.kind = DECISION_REMOVED_LOCK,
                                       .reason = log_keep(reader, tag_value(tag, "kind"))});
}

static void on_late_inline(LogReader *reader, const Tag *tag) {
    (void)tag;
    parse_tree_open_element(reader, reader->body, (Decision){0});
}

static void on_late_inline_end(LogReader *reader, const Tag *tag) {
    (void)tag;
    reader->late_site = close_element(reader);
    reader->last_call = -1;
    for (int i = 0; reader->body && i < reader->body->decisions.count; i++) {
        const Decision *decision = &reader->body->decisions.items[i];
        if (decision->site == reader->late_site && decision->signature) reader->last_call = i;
    }
}

const TagHandler parse_tree_handlers[] = {
    {"bc", on_bytecode},
    {"type", on_type},
    {"klass", on_klass},
    {"method", on_method},
    {"parse", on_parse},
    {"/parse", on_parse_end},
    {"call", on_call},
    {"branch", on_branch},
    {"inline_success", on_inline_verdict},
    {"inline_fail", on_inline_verdict},
    {"intrinsic", on_intrinsic},
    {"late_inline", on_late_inline},
    {"/late_inline", on_late_inline_end},
    {"eliminate_allocation", on_eliminated_allocation},
    {"/eliminate_allocation", parse_tree_close_decision},
    {"eliminate_lock", on_eliminated_lock},
    {"/eliminate_lock", parse_tree_close_decision},
    {NULL},
};
