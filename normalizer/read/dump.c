#include "normalizer/read/dump.h"

#include "normalizer/read/sorter.h"

// Nothing but the file can fail, and then reading it is said to have failed.
static const Body *filled(Arena *arena, Lines *lines, Body *body) {
    Error ignored;
    const Body *whole = outline_fill(arena, body, &ignored);
    if (!whole) lines->problem = LINES_CHANGED;
    return whole ? whole : body;
}

// Where neither the header nor a tag names the compiler, only the code tells.
static void identify_outlines(Lines *lines, const Bodies *bodies) {
    vec_each (body, *bodies) {
        if (!(*body)->outline || !same((*body)->compiler, COMPILER_UNKNOWN)) continue;
        Arena scratch = {0};
        (*body)->compiler = filled(&scratch, lines, *body)->compiler; // a literal
        arena_free(&scratch);
    }
}

static void link_to_earlier(Arena *arena, Lines *lines, Body *body, Body *earlier) {
    body->compilations = earlier->compilations + 1;
    if (!body->outline) {
        body_inherit_deoptimizations(arena, body, filled(arena, lines, earlier));
    } else if (earlier->outline && !earlier->outline->was_deoptimized) {
        body->outline->predecessor = earlier->outline->predecessor;
    } else {
        body->outline->predecessor = earlier;
    }
}

static void link_recompilations(Arena *arena, Lines *lines, const Bodies *bodies) {
    Arena scratch = {0};
    Map latest = {0};
    Text key = text_new(&scratch);
    vec_each (item, *bodies) {
        Body *body = *item;
        text_truncate(&key, 0);
        text_format(&key, "%d %s %s%s %d", body->paste, body->compiler, body->name, body->signature,
                    body->osr ? body->osr_bci : NO_BCI);
        void **place = map_place(&scratch, &latest, key.data, (size_t)key.length);
        if (*place) link_to_earlier(arena, lines, body, *place);
        *place = body;
    }
    arena_free(&scratch);
}

static Listing read_listing(Arena *arena, Lines *lines, BodyFilter *filter, void *context,
                            bool makes_outlines) {
    Arena scratch = {0};
    Listing listing = {.vm = NEW(arena, Vm), .is_outlined = makes_outlines};
    Sorter *sorter = sorter_new(arena, &scratch, &listing, lines);
    sorter->assembly.filter = filter;
    sorter->assembly.context = context;
    sorter_read(sorter);
    sorter_finish(sorter);
    // Without forks there is one JVM, whose code serves whichever benchmarks come later.
    vec_each (body, listing.bodies) {
        if (sorter->harness.is_unforked) (*body)->benchmark = NULL;
    }
    arena_free(&scratch);

    if (listing.has_code) listing.logged.count = 0;
    vec_each (body, listing.logged) (*body)->arch = listing.logged_arch;
    const Bodies *bodies = listing.logged.count ? &listing.logged : &listing.bodies;
    vec_each (body, *bodies) (*body)->log_is_cut = listing.is_log && !listing.finished;
    identify_outlines(lines, bodies);
    link_recompilations(arena, lines, bodies);
    return listing;
}

Listing dump_read(Arena *arena, Lines *lines, BodyFilter *filter, void *context) {
    return read_listing(arena, lines, filter, context, false);
}

Listing dump_outline(Arena *arena, Lines *lines, BodyFilter *filter, void *context) {
    lines_peek(lines);
    return read_listing(arena, lines, filter, context, lines_can_be_reread(lines));
}
