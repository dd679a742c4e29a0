#include "normalizer/read/outline.h"

#include "normalizer/read/sorter.h"

static const Site *copy_site(Arena *arena, Body *into, const Site *site) {
    return site ? body_site(arena, into, site->method, site->bci, site->line,
                            copy_site(arena, into, site->caller))
                : NULL;
}

void body_inherit_deoptimizations(Arena *arena, Body *body, const Body *earlier) {
    vec_each (decision, earlier->decisions) {
        if (decision->kind != DECISION_DEOPTIMIZED) continue;
        vec_push(arena, body->decisions, *decision);
        vec_last(body->decisions).site = copy_site(arena, body, decision->site);
    }
}

// The readers write to a listing's Vm, and the real one is shared between threads.
static Listing listing_for(Arena *scratch, const Body *body) {
    Vm *vm = NEW(scratch, Vm);
    *vm = (Vm){body->vm->version, body->vm->release};
    return (Listing){.vm = vm, .has_code = true};
}

static bool read_code(Arena *arena, Lines *lines, const Outline *outline, Body *body) {
    Listing listing = listing_for(lines->arena, body);
    Sorter *sorter = sorter_new(arena, lines->arena, &listing, lines);
    sorter->assembly.to_fill = body;
    sorter->assembly.has_seen_addresses = true;
    lines_go_to(lines, outline->code);
    sorter_read(sorter);
    sorter_finish(sorter);
    return sorter->assembly.first_address == outline->address;
}

static void read_tags(Arena *arena, Lines *lines, const Outline *outline, Body *body) {
    Listing listing = listing_for(lines->arena, body);
    vec_push(lines->arena, listing.bodies, body);
    Sorter *sorter = sorter_new(arena, lines->arena, &listing, lines);
    sorter->log.is_tiered = outline->is_tiered;
    vec_each (passage, outline->tags) {
        lines_go_to(lines, *passage);
        sorter_read(sorter);
    }
    sorter_finish(sorter);
}

static Body *fill_one(Arena *arena, Lines *lines, const Body *outlined) {
    Body *body = arena_copy(arena, outlined, sizeof *outlined);
    body->outline = NULL;
    body->has_log = false;
    bool has_same_code = !body_has_code(body) || read_code(arena, lines, outlined->outline, body);
    read_tags(arena, lines, outlined->outline, body);
    bool is_same = has_same_code && body->has_log == outlined->has_log;
    if (!is_same && !lines->problem) lines->problem = LINES_CHANGED;
    // Only the first pass has seen the method's other tasks.
    body->standard_failure = outlined->standard_failure;
    return body;
}

Body *outline_fill(Arena *arena, Body *body, Error *error) {
    if (!body->outline) return body;
    Arena scratch = {0};
    Lines lines;
    lines_reopen(&lines, &scratch, body->outline->path);

    // A deoptimization has its line from the code that it happened in, so that is read too.
    Bodies chain = {0};
    Body *earlier = body;
    for (; earlier && earlier->outline; earlier = earlier->outline->predecessor)
        vec_push(&scratch, chain, earlier);
    for (int i = chain.count - 1; i >= 0; i--) {
        Body *filled = fill_one(arena, &lines, chain.items[i]);
        if (earlier) body_inherit_deoptimizations(arena, filled, earlier);
        earlier = filled;
    }

    bool is_read = lines_close(&lines, error);
    arena_free(&scratch);
    return is_read ? earlier : NULL;
}
