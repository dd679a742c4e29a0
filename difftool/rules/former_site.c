// An improvement is found in the old code, and often leaves nothing in the new to point at: the
// allocation is gone. Its line is the one that has the same text, or else makes the same call, or
// else stands where the old line stood.
#include "difftool/rules/former_site.h"

#include <stdlib.h>

enum { MAX_LINES_AWAY = 200, MAX_LINES_REPLACED = 10 };

// The line that the nearest bytecode which both sides have suggests. It is exact if the method was
// not edited, as when only the JDK changed. 0 if the new side has no line of the method.
static int likely_line(Arena *arena, const Side sides[SIDES], const Site *site, const char *owner) {
    Map old_sites = {0}; // by bytecode index
    size_t position = 0;
    for (const Site *old; (old = map_next(&sides[OLD].method->body->sites, &position));) {
        if (old->line && same(old->method, site->method))
            *map_place(arena, &old_sites, &old->bci, sizeof old->bci) = (void *)old;
    }
    // Bytecodes after an edit have moved, so any before the site is better than any after it.
    int64_t least = INT64_MAX, line = 0;
    position = 0;
    for (const Site *new; (new = map_next(&sides[NEW].method->body->sites, &position));) {
        if (!new->line || !same(new->method, owner)) continue;
        const Site *old = map_find(&old_sites, &new->bci, sizeof new->bci);
        int64_t distance = llabs((int64_t)site->bci - new->bci);
        distance += (int64_t)(2 * !old + (new->bci > site->bci)) << 32;
        int64_t guess = old ? (int64_t) new->line + site->line - old->line : new->line;
        if (distance > least || (distance == least && guess > line)) continue;
        least = distance;
        line = MAX_OF(guess, 1);
    }
    return (int)MIN_OF(line, INT32_MAX - MAX_LINES_AWAY - 1);
}

// The nearest line that has the text, within the run of lines that the snapshot kept; or 0.
static int line_with_text(Arena *arena, const Sources *sources, const char *owner, int near,
                          const char *text) {
    bool has_ended[2] = {false, false}; // upwards and downwards
    for (int distance = 0; distance <= MAX_LINES_AWAY; distance++) {
        for (int down = 0; down < 2; down++) {
            int line = down ? near + distance : near - distance;
            const char *other =
                has_ended[down] ? NULL : source_statement(arena, sources, owner, line);
            if (same(other, text)) return line;
            has_ended[down] = !other && distance > MAX_LINES_REPLACED;
        }
    }
    return 0;
}

// The nearest line that calls what the old side called at the site, or 0.
static int line_with_call(const Side sides[SIDES], const Site *site, const char *owner, int near) {
    const char *callee = NULL;
    vec_each (call, sides[OLD].method->body->decisions) {
        if (call->site == site && decision_is_call(call)) callee = call->subject;
    }
    int nearest = 0;
    vec_each (call, sides[NEW].method->body->decisions) {
        if (!callee || !decision_is_call(call) || !same(call->subject, callee)) continue;
        int line = call->site->line;
        if (!line || !same(call->site->method, owner)) continue;
        if (!nearest || abs(line - near) < abs(nearest - near)) nearest = line;
    }
    return nearest;
}

// The line after the last one above it that the edit left alone, or 0.
static int line_in_its_place(Arena *arena, const Side sides[SIDES], const Site *site,
                             const char *owner, int near) {
    for (int above = 1; above <= MAX_LINES_REPLACED; above++) {
        const char *text =
            source_statement(arena, sides[OLD].sources, site->method, site->line - above);
        if (!text) return 0;
        if (!strpbrk(text, "=(")) continue; // a brace or a blank line is like any other
        int line = line_with_text(arena, sides[NEW].sources, owner, near - above, text);
        if (line) return line + 1;
    }
    return 0;
}

LineRange former_site_now(Arena *arena, const Side sides[SIDES], const Site *site) {
    // A callee that the new side does not inline is known by the line that called it.
    for (; site; site = site_in_user_code(site->caller)) {
        const char *owner = site->caller ? site->method : sides[NEW].method->body->name;
        int near = site->line ? likely_line(arena, sides, site, owner) : 0;
        if (!near) continue;
        const char *text = source_statement(arena, sides[OLD].sources, site->method, site->line);
        int line = text ? line_with_text(arena, sides[NEW].sources, owner, near, text) : 0;
        if (!line) line = line_with_call(sides, site, owner, near);
        if (!line) line = line_in_its_place(arena, sides, site, owner, near);
        if (!line) line = near;
        return (LineRange){owner, line, line};
    }
    return (LineRange){0};
}
