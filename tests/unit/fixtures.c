#include "tests/unit/fixtures.h"

#include "normalizer/canon/portable.h"
#include "normalizer/read/dump.h"

#include <inttypes.h>

Text fixture_file(const char *name) {
    gzFile file = gzopen(arena_format(test_arena, PROJECT_ROOT "/tests/fixtures/%s", name), "rb");
    ck_assert_msg(file, "cannot open the fixture %s", name);
    Text text = text_new(test_arena);
    char buffer[16384];
    for (int size; (size = gzread(file, buffer, sizeof buffer)) > 0;)
        text_add_bytes(&text, buffer, (size_t)size);
    ck_assert_int_eq(gzclose(file), Z_OK);
    return text;
}

Listing fixture_listing_in(const char *name) {
    Lines lines;
    const char *path = arena_format(test_arena, PROJECT_ROOT "/tests/fixtures/%s", name);
    assert_succeeds(lines_open(&lines, test_arena, path, test_error));
    Listing listing = dump_read(test_arena, &lines, NULL, NULL);
    assert_succeeds(lines_close(&lines, test_error));
    ck_assert_int_ge(listing.bodies.count, 9);
    return listing;
}

Listing fixture_listing(int fixture) {
    static const int releases[FIXTURE_COUNT] = {8, 11, 17, 21, 25};
    return fixture_listing_in(arena_format(test_arena, "jdk%d.log.gz", releases[fixture]));
}

Body *fixture_body_in(const Listing *listing, const char *method) {
    Body *last = NULL;
    vec_each (body, listing->bodies) {
        if (same(after_prefix((*body)->name, "Kernels::"), method) && !(*body)->osr) last = *body;
    }
    ck_assert_msg(last, "the log has no body of %s", method);
    return last;
}

const Method *fixture_method(int fixture, const char *method) {
    Listing listing = fixture_listing(fixture);
    return analysed(fixture_body_in(&listing, method));
}

static SourceFile kernels_source(void) {
    SourceFile source = {.path = "Kernels.java"};
    vec_push(test_arena, source.classes, "Kernels");
    const char *at = fixture_file(source.path).data;
    for (const char *end; (end = strchr(at, '\n')); at = end + 1) {
        vec_push(test_arena, source.lines,
                 (SourceLine){source.lines.count + 1, arena_slice(test_arena, at, end)});
    }
    return source;
}

Snapshot *fixture_snapshot(int fixture) {
    Listing listing = fixture_listing(fixture);
    Snapshot *snapshot = NEW(test_arena, Snapshot);
    *snapshot = (Snapshot){.vm = listing.vm, .profile = profile_of(listing.vm, ARCH_X86_64)};
    snapshot_add_latest(test_arena, snapshot, &listing.bodies);
    vec_push(test_arena, snapshot->sources, kernels_source());
    return snapshot;
}

const Method *analysed(const Body *body) {
    const Method *method = method_analyse(test_arena, body, test_error);
    assert_succeeds(method);
    return method;
}

Body *editable_copy(const Body *body) {
    Body *copy = arena_copy(test_arena, body, sizeof *body);
    copy->code.items = arena_copy(test_arena, body->code.items, (size_t)body->code.count);
    copy->pool.items = arena_copy(test_arena, body->pool.items, (size_t)body->pool.count);
    return copy;
}

Body *portable_copy(const Body *body) {
    Body *copy = body_make_portable(test_arena, body, test_error);
    assert_succeeds(copy);
    return copy;
}

void assert_one_cost(const Costs *costs, const char *subject, int line) {
    ck_assert_int_eq(costs->count, 1);
    ck_assert_str_eq(costs->items[0].subject, subject);
    ck_assert_int_eq(site_user_line(costs->items[0].site), line);
}

const char *canonical_text(const Method *method) {
    Printer printer = {.arena = test_arena,
                       .isa = method->isa,
                       .graph = &method->graph,
                       .labels = print_default_labels(test_arena, &method->graph)};
    Text text = text_new(test_arena);
    vec_each (insn, method->graph.insns) {
        print_insn(&printer, &text, insn);
        text_add_char(&text, '\n');
    }
    return text.data;
}

static const char *fingerprints_of(const Method *method) {
    Text text = text_new(test_arena);
    for (int block = 0; block < method->graph.blocks.count; block++)
        text_format(&text, "L%d %" PRIx64 "\n", block, method_block_fingerprints(method)[block]);
    text_format(&text, "method %" PRIx64 "\n", method_fingerprint(method)->hash);
    return text.data;
}

void assert_same_fingerprints(const Method *actual, const Method *expected) {
    // The text goes first because it shows what differs.
    assert_same_lines(canonical_text(actual), canonical_text(expected), expected->body->name);
    assert_same_lines(fingerprints_of(actual), fingerprints_of(expected), expected->body->name);
}

static void add_costs(Text *text, const char *kind, const Costs *costs) {
    vec_each (cost, *costs)
        text_format(text, "%s of %s at line %d in loop %d\n", kind, cost->subject,
                    site_user_line(cost->site), cost->loop);
}

static const char *facts_of(const Method *method) {
    Text text = text_new(test_arena);
    text_format(&text, "%d hot, %d undecoded\n", method->hot_instructions, method->undecoded);
    for (int block = 0; block < method->graph.blocks.count; block++)
        text_format(&text, "L%d %s\n", block, method_describe_block(test_arena, method, block));
    vec_each (loop, method->loops) {
        text_format(&text, "loop of %d parts, %d bits, %d spills\n", loop->parts.count,
                    loop->vector_bits, loop->spills);
        vec_each (check, loop->checks)
            text_format(&text, "check at line %d, bci %d\n", (*check)->line, (*check)->bci);
    }
    add_costs(&text, "call", &method->calls);
    add_costs(&text, "allocation", &method->allocations);
    add_costs(&text, "lock", &method->locks);
    return text.data;
}

void assert_same_facts(const Method *actual, const Method *expected) {
    assert_same_lines(facts_of(actual), facts_of(expected), expected->body->name);
}
