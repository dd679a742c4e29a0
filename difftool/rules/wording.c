// A wording is a template over a Terms:
//
//     "{loop} now does {after} iteration{after:s} a pass"    a field, and the plural that it takes
//     "the loop's body branches[ (line {line})]"             left out if a field in it is not set
//
// What is put in is not read again, so a user's braces and brackets stay text.
#include "difftool/rules/wording.h"

#include <assert.h>

static const char *loop_phrase(Arena *arena, const LoopName *loop) {
    if (!loop->line) return arena_format(arena, "loop %d", loop->ordinal);
    if (loop->owner)
        return arena_format(arena, "the loop at line %d of %s", loop->line, loop->owner);
    if (!loop->jdk_method) return arena_format(arena, "the loop at line %d", loop->line);
    return arena_format(arena, "the loop in %s, called at line %d,", loop->jdk_method, loop->line);
}

// NULL for 0.
static const char *rate_phrase(Arena *arena, double rate) {
    return rate > 0 ? estimate_digits(arena, rate) : NULL;
}

// NULL if the field is not set.
static const char *term(Arena *arena, const Terms *terms, const char *field) {
    if (same(field, "loop")) return loop_phrase(arena, &terms->loop);
    if (same(field, "timing")) return timing_figure(arena, &terms->timing);
    if (same(field, "name")) return terms->name;
    if (same(field, "detail")) return terms->detail;
    if (same(field, "from")) return terms->from;
    if (same(field, "to")) return terms->to;
    if (same(field, "line")) return terms->line ? arena_format(arena, "%d", terms->line) : NULL;
    if (same(field, "before")) return arena_format(arena, "%lld", terms->before);
    if (same(field, "after")) return arena_format(arena, "%lld", terms->after);
    if (same(field, "old_rate")) return rate_phrase(arena, terms->old_rate);
    if (same(field, "new_rate")) return rate_phrase(arena, terms->new_rate);
    if (same(field, "how_often")) {
        const char *rate = rate_phrase(arena, terms->new_rate);
        if (!rate) return "more often";
        return same(rate, "1") ? arena_format(arena, "once %s", terms->to)
                               : arena_format(arena, "%s times %s", rate, terms->to);
    }
    if (same(field, "added") && terms->added >= 2)
        return arena_format(arena, "%s times the old work", rate_phrase(arena, terms->added));
    if (same(field, "added")) return arena_format(arena, "%.0f%% to the work", 100 * terms->added);
    if (same(field, "before:s")) return plural(terms->before);
    if (same(field, "after:s")) return plural(terms->after);
    if (same(field, "after:more")) return terms->after > 1 ? " and more" : "";
    assert(same(field, "total"));
    return arena_format(arena, "%lld", terms->total);
}

static const char *fill_in(Arena *arena, const char *wording, const Terms *terms) {
    Text text = text_new(arena);
    int optional_start = 0;
    for (const char *at = wording; *at; at++) {
        if (*at == '[') {
            optional_start = text.length;
        } else if (*at == '{') {
            const char *end = strchr(at, '}');
            const char *value = term(arena, terms, arena_slice(arena, at + 1, end));
            assert(value || strchr(end, ']'));
            if (value) {
                text_add(&text, value);
                at = end;
            } else {
                text_truncate(&text, optional_start);
                at = strchr(end, ']');
            }
        } else if (*at != ']') {
            text_add_char(&text, *at);
        }
    }
    return text.data;
}

const char *finding_message(Arena *arena, const Finding *finding) {
    const Observation *observed = &finding->observed;
    const char *wording = observed->is_improvement ? observed->kind->gained : observed->kind->lost;
    assert(wording);
    const char *message = fill_in(arena, wording, &observed->terms);
    return finding->proviso ? arena_format(arena, "%s (%s)", message, finding->proviso) : message;
}

// A finding that another one caused is fixed by fixing that one.
static const char *fix_for(Arena *arena, const Finding *finding) {
    if (finding->observed.is_improvement || finding->caused_by != NO_CAUSE) return NULL;
    // The source is not at fault if the JVM is.
    const Cause *first = NULL;
    vec_each (cause, finding->observed.causes) {
        if (!cause->kind->fix) continue;
        if (!first || (cause->kind->is_of_jvm && finding->observed.kind->is_estimated))
            first = cause;
    }
    if (first) return fill_in(arena, first->kind->fix, &first->terms);
    // What is known to come and go by itself is nobody's to fix.
    if (finding->rule == RULE_UNSTABLE && finding->decided_by != STEP_NOT_REPEATED) return NULL;
    return finding->observed.usual_fix;
}

void finding_put_in_words(Arena *arena, Finding *finding) {
    finding->message = finding_message(arena, finding);
    finding->fix = fix_for(arena, finding);
    finding->causes = (Strings){0};
    finding->states_cost = finding->decided_by == STEP_WEIGHT;
    vec_each (cause, finding->observed.causes) {
        finding->states_cost |= cause->kind->states_cost;
        const char *wording = cause->kind->wording;
        if (wording)
            strings_add_once(arena, &finding->causes, fill_in(arena, wording, &cause->terms));
    }
}
