// Each pair of logs is from two runs of one program, with the plugin and without.
#include "tests/unit/assemble.h"

static const char *const logs[][2] = {{"jdk17.log.gz", "jdk17-hex.log.gz"},
                                      {"jdk25.log.gz", "jdk25-hex.log.gz"}};
static const char *const kernels[] = {"add",   "gather",   "choose",   "scale", "keep",
                                      "unbox", "dispatch", "classify", "locked"};

TEST_EACH(hex_reads_as_the_plugins_output_does, COUNT_OF(logs) * COUNT_OF(kernels)) {
    const char *const *pair = logs[row / COUNT_OF(kernels)];
    const char *kernel = kernels[row % COUNT_OF(kernels)];
    Listing plugin = fixture_listing_in(pair[0]), hex = fixture_listing_in(pair[1]);
    const Method *exact = analysed(fixture_body_in(&plugin, kernel));
    const Method *rounded = analysed(fixture_body_in(&hex, kernel));
    ck_assert(rounded->body->notes_rounded && !exact->body->notes_rounded);
    assert_same_facts(rounded, exact);
    assert_same_fingerprints(rounded, exact);
}

TEST(samples_stay_on_their_instruction_where_comments_are_rounded) {
    Body *body = assemble("ffc0\n ffc8\n c3");
    body->notes_rounded = true;
    vec_push(test_arena, body->notes, (Note){body->address + 2, .heat = 40});
    const Insn *insns = analysed(body)->graph.insns.items;
    ck_assert(insns[0].note.heat == 0 && insns[1].note.heat == 40);
}
