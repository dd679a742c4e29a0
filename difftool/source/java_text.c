#include "difftool/source/java_text.h"

#include "normalizer/names.h"

enum { MAX_LOOP_LINES = 400, MAX_BRACKET_DEPTH = 16 };

static bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (c & 0x80);
}

// Steps over one character, or over a whole literal or comment.
static const char *step(const char *at) {
    if (starts_with(at, "//")) return at + strlen(at);
    if (*at != '"' && *at != '\'') return at + 1;
    char quote = *at++;
    while (*at && *at != quote) at += 1 + (*at == '\\' && at[1]);
    return at + (*at != '\0');
}

static const char *loop_keyword(const char *line) {
    for (const char *at = line; *at; at = step(at)) {
        const char *rest = starts_with(at, "for") ? at + 3 : after_prefix(at, "while");
        if (rest && *skip_blanks(rest) == '(' && (at == line || !is_name_character(at[-1])))
            return at;
    }
    return NULL;
}

// The line on which the for or while statement that starts on `first` ends, or 0.
static int end_of_statement(const Sources *sources, const char *method, int first) {
    const char *text = sources_line(sources, method, first);
    const char *at = text && *skip_blanks(text) != '}' ? loop_keyword(text) : NULL;
    int depth = 0;
    for (int line = first; at && line - first < MAX_LOOP_LINES;
         at = sources_line(sources, method, ++line)) {
        for (; *at; at = step(at)) {
            depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
            if (depth <= 0 && (*at == '}' || *at == ';')) return line;
        }
    }
    return 0;
}

LineRange source_range_of_loop(const Sources *sources, const Method *method,
                               const SourceLoop *loop) {
    const Site *test = site_in_user_code(loop->site);
    if (!test) return (LineRange){method->body->name, 0, 0};
    if (method->graph.loops.items[loop->main].height > MAX_NEST_HEIGHT)
        return (LineRange){test->method, test->line, test->line};
    LineRange range = {test->method, test->line,
                       end_of_statement(sources, test->method, test->line)};
    if (range.last) return range;
    range.last = range.first;
    vec_each (site, loop->sites) {
        const Site *frame = site_at_depth(*site, site_depth(test));
        if (!frame->line || frame->caller != test->caller || !same(frame->method, test->method))
            continue;
        range.first = MIN_OF(range.first, frame->line);
        range.last = MAX_OF(range.last, frame->line);
    }
    range.last = range.first + MIN_OF(range.last - range.first, MAX_LOOP_LINES);
    return range;
}

const char *source_statement(Arena *arena, const Sources *sources, const char *method, int line) {
    const char *text = sources_line(sources, method, line);
    return text ? trimmed(arena, text, text + strlen(text)) : NULL;
}

Strings source_text_of(Arena *arena, const Sources *sources, LineRange range) {
    Strings statements = {0};
    for (int line = range.first; line && line <= range.last; line++) {
        const char *text = source_statement(arena, sources, range.method, line);
        if (!text) break;
        vec_push(arena, statements, text);
    }
    return statements;
}

const char *source_while_condition(Arena *arena, const char *line) {
    const char *keyword = line ? loop_keyword(line) : NULL;
    if (!keyword || !starts_with(keyword, "while")) return NULL;
    const char *open = strchr(keyword, '(');
    int depth = 0;
    for (const char *at = open; *at; at = step(at)) {
        depth += (*at == '(') - (*at == ')');
        if (depth) continue;
        const char *condition = trimmed(arena, open + 1, at);
        return same(condition, "true") ? NULL : condition;
    }
    return NULL;
}

int source_first_line(const Body *body) {
    int first = 0;
    vec_each (note, body->notes) {
        const Site *outermost = site_at_depth(note->site, 1);
        if (outermost && outermost->line && (!first || outermost->line < first))
            first = outermost->line;
    }
    return first;
}

// Where the expression that the bracket indexes starts, or NULL if it is no access. `closed` is
// the start of the access that ended just before, as in a[i][j].
static const char *start_of_array(const char *line, const char *bracket, const char *closed) {
    if (bracket > line && bracket[-1] == ']') return closed;
    const char *start = bracket;
    while (start > line && (is_name_character(start[-1]) || start[-1] == '.')) start--;
    bool is_creation = start - line >= 4 && starts_with(start - 4, "new ");
    return start == bracket || is_creation || *skip_blanks(bracket + 1) == ']' ? NULL : start;
}

static void sort_access(Arena *arena, const char *start, const char *end, Strings *loads,
                        Strings *stores) {
    const char *access = arena_slice(arena, start, end), *next = skip_blanks(end);
    bool is_assigned = next[0] == '=' && next[1] != '=';
    bool is_updated = is_one_of(next, "++* --* +=* -=* /=* %=* &=* |=* ^=* <<=* >>=* >>>=*") ||
                      starts_with(next, "*=");
    if (!is_assigned) vec_push(arena, *loads, access);
    if (is_assigned || is_updated) vec_push(arena, *stores, access);
}

// Java evaluates array loads in the order of their closing brackets.
static void list_accesses(Arena *arena, const char *line, Strings *loads, Strings *stores) {
    const char *open[MAX_BRACKET_DEPTH], *closed = NULL;
    int depth = 0;
    for (const char *at = line; *at && depth < MAX_BRACKET_DEPTH; at = step(at)) {
        if (*at == '[') open[depth++] = start_of_array(line, at, closed);
        if (*at != ']' || !depth) continue;
        closed = open[--depth];
        if (closed) sort_access(arena, closed, at + 1, loads, stores);
    }
}

// The text is trusted only if the line has as many accesses as the compile log says it has.
static const char *name_array_access(Arena *arena, const char *line, const Method *method,
                                     const Decision *access) {
    Strings loads = {0}, stores = {0};
    list_accesses(arena, line, &loads, &stores);
    const Strings *written = access->kind == DECISION_ARRAY_LOAD ? &loads : &stores;
    const Site *site = access->site;
    Sites seen = {0};
    int place = 0;
    vec_each (other, method->body->decisions) {
        const Site *at = other->site;
        if (other->kind != access->kind || at->caller != site->caller || at->line != site->line ||
            !same(at->method, site->method) || sites_contain(&seen, at))
            continue;
        vec_push(arena, seen, at);
        place += at->bci < site->bci;
    }
    return seen.count == written->count && place < written->count ? written->items[place] : NULL;
}

// javac gives all of a statement the line that it starts on.
static const char *whole_statement(Arena *arena, const Sources *sources, const Site *site) {
    enum { MAX_STATEMENT_LINES = 16 };
    Text text = text_new(arena);
    for (int extra = 0; extra < MAX_STATEMENT_LINES && !strpbrk(text.data, ";{"); extra++) {
        const char *line = sources_line(sources, site->method, site->line + extra), *end = line;
        while (end && *end && !starts_with(end, "//")) end = step(end);
        if (line) text_format(&text, "%s ", trimmed(arena, line, end));
    }
    return text.data;
}

const char *source_name_of_access(Arena *arena, const Sources *sources, const Method *method,
                                  const Site *site) {
    const char *name = NULL;
    vec_each (decision, method->body->decisions) {
        if (decision->site != site || name) continue;
        if (decision_is_call(decision))
            name = arena_format(arena, "an index in %s()", name_method_part(decision->subject));
        // The programmer wrote get() or set(), and the JVM linked that to a guard of its own.
        if (decision_is_call(decision) &&
            starts_with(decision->subject, "java.lang.invoke.VarHandleGuards"))
            name = "an index in a VarHandle's access";
        if (decision->kind == DECISION_ARRAY_LOAD || decision->kind == DECISION_ARRAY_STORE)
            name =
                name_array_access(arena, whole_statement(arena, sources, site), method, decision);
    }
    return name ? name : UNNAMED_ACCESS;
}

const char *callee_title(Arena *arena, const char *callee, const Body *home) {
    const char *class_name = name_class_part(arena, callee), *name = name_method_part(callee);
    if (same(name, "<init>") && *class_name)
        return arena_format(arena, "new %s()", name_in_source(class_name));
    if (!*class_name || same(class_name, name_class_part(arena, home->name)))
        return arena_format(arena, "%s()", name);
    return arena_format(arena, "%s.%s()", name_in_source(class_name), name);
}

static bool is_in_frame_of(const Site *site, const Site *other) {
    return site && site->caller == other->caller && same(site->method, other->method);
}

// Whether the frame that `site` is in has a `new` of the class, be it kept or removed.
static bool creates(const Method *method, const Site *site, const char *class_name) {
    vec_each (allocation, method->allocations) {
        if (is_in_frame_of(allocation->site, site) && same(allocation->subject, class_name))
            return allocation->site->bci < site->bci;
    }
    vec_each (removed, method->body->decisions) {
        if (removed->kind != DECISION_REMOVED_ALLOCATION) continue;
        if (is_in_frame_of(removed->site, site) && same(removed->subject, class_name))
            return removed->site->bci < site->bci;
    }
    return false;
}

// It is the first constructor that a constructor calls without having made an object for it.
static bool chains_constructors(Arena *arena, const Method *method, const Site *site) {
    enum { SOONEST_AFTER_NEW = 5 }; // aload_0, new, dup
    if (!site || !same(name_method_part(site->method), "<init>")) return false;
    if (site->bci < SOONEST_AFTER_NEW) return true;
    vec_each (call, method->body->decisions) {
        if (!decision_is_call(call) || !is_in_frame_of(call->site, site)) continue;
        if (!same(name_method_part(call->subject), "<init>")) continue;
        if (!creates(method, call->site, name_class_part(arena, call->subject)))
            return call->site == site;
    }
    return false;
}

const char *call_title(Arena *arena, const Method *method, const char *callee, const Site *site) {
    if (!same(name_method_part(callee), "<init>") || !chains_constructors(arena, method, site))
        return callee_title(arena, callee, method->body);
    if (!strstr(callee, "::")) return "super() or this()";
    return same(callee, site->method) ? "this()" : "super()";
}

bool loop_is_inside_jdk(const SourceLoop *loop) {
    return site_in_user_code(loop->site) != loop->site;
}
