#include "tests/unit/fixtures.h"

#include "difftool/os/files.h"
#include "normalizer/read/dump.h"
#include "normalizer/read/outline.h"

static const char *const logs[] = {"jdk8.log.gz",  "jdk11.log.gz",     "jdk17-hex.log.gz",
                                   "jdk21.log.gz", "jdk25-hex.log.gz", "aarch64-jdk17.log.gz"};

static Listing outlined(const char *path, const Text *log) {
    assert_succeeds(file_create(path, log->data, (size_t)log->length, false, test_error));
    Lines lines;
    assert_succeeds(lines_open(&lines, test_arena, path, test_error));
    Listing listing = dump_outline(test_arena, &lines, NULL, NULL);
    assert_succeeds(lines_close(&lines, test_error));
    ck_assert(!listing.defies_outlines);
    return listing;
}

TEST_EACH(all_bodies_but_the_first_stay_in_the_file_until_they_are_filled, COUNT_OF(logs)) {
    const char *folder = scratch_make(test_arena, test_error);
    Text log = fixture_file(logs[row]);
    Listing listing = outlined(path_join(test_arena, folder, "log"), &log);
    Listing whole = fixture_listing_in(logs[row]);
    ck_assert_int_eq(listing.bodies.count, whole.bodies.count);
    for (int i = 1; i < whole.bodies.count; i++) {
        Body *outline = listing.bodies.items[i];
        ck_assert(outline->outline && !body_size(outline) && !outline->decisions.count);
        const Body *filled = outline_fill(test_arena, outline, test_error);
        assert_succeeds(filled);
        const Body *expected = whole.bodies.items[i];
        ck_assert_int_eq(filled->decisions.count, expected->decisions.count);
        assert_same_fingerprints(analysed(filled), analysed(expected));
        assert_same_facts(analysed(filled), analysed(expected));
    }
    scratch_remove(folder);
}

TEST_EACH(a_log_that_changes_between_the_passes_is_refused, 3) {
    enum { REMOVED, TRUNCATED, OF_ANOTHER_RUN };
    const char *folder = scratch_make(test_arena, test_error);
    const char *path = path_join(test_arena, folder, "log");
    Text log = fixture_file("jdk21.log.gz");
    Listing listing = outlined(path, &log);

    if (row == TRUNCATED) text_truncate(&log, 1000);
    for (char *at = log.data; row == OF_ANOTHER_RUN && (at = strstr(at, "0x0000")); at++)
        at[5] = '1';
    assert_succeeds(file_replace(path, log.data, (size_t)log.length, test_error));
    if (row == REMOVED) scratch_remove(folder);

    ck_assert_ptr_null(outline_fill(test_arena, vec_last(listing.bodies), test_error));
    assert_contains(test_error->message, path);
    assert_contains(test_error->message, row == REMOVED ? "No such file" : LINES_CHANGED);
    if (row != REMOVED) scratch_remove(folder);
}
