#include "tests/unit/test.h"

#include "difftool/os/files.h"
#include "normalizer/read/lines.h"

static void add_units(Text *text, const uint16_t *units, int count, bool is_big_endian) {
    for (int i = 0; i < 2 * count; i++)
        text_add_char(text, (char)(units[i / 2] >> (i % 2 == is_big_endian ? 0 : 8)));
}

// A line has an odd number of units, so the pieces of a long file end at many places in it.
TEST_EACH(utf16_is_converted_across_the_pieces_of_a_file, 2) {
    enum { LINES = 100000 };
    static const uint16_t line[] = {0x8a08, 0xd83d, 0xde00, 0xe9, '\n'};
    Text text = text_new(test_arena);
    add_units(&text, (uint16_t[]){0xfeff}, 1, row);
    for (int i = 0; i < LINES; i++) add_units(&text, line, COUNT_OF(line), row);
    const char *folder = scratch_make(test_arena, test_error);
    const char *path = path_join(test_arena, folder, "dump");
    assert_succeeds(file_create(path, text.data, (size_t)text.length, false, test_error));
    Lines lines;
    assert_succeeds(lines_open(&lines, test_arena, path, test_error));
    scratch_remove(folder);
    int count = 0;
    while (same(lines_next(&lines), "計😀é")) count++;
    assert_succeeds(lines_close(&lines, test_error));
    ck_assert_int_eq(count, LINES);
}

TEST(half_a_surrogate_pair_or_half_a_unit_loses_no_line) {
    static const uint16_t units[] = {0xfeff, 'a', 0xd83d, '\n', 0xde00, 'b', '\n', 'c', 'd'};
    Text text = text_new(test_arena);
    add_units(&text, units, COUNT_OF(units), false);
    Lines lines;
    lines_from_memory(&lines, test_arena, "text", text.data, (size_t)text.length - 1);
    ck_assert_str_eq(lines_next(&lines), "a");
    ck_assert_str_eq(lines_next(&lines), "b");
    ck_assert_str_eq(lines_next(&lines), "c");
    ck_assert_ptr_null(lines_next(&lines));
}

TEST_EACH(a_line_may_have_16_mib_and_not_a_byte_more, 4) {
    bool is_too_long = row & 1, is_in_file = row & 2;
    size_t length = (16 << 20) + (size_t)is_too_long, size = length + strlen("\r\n;\n");
    char *text = memset(arena_alloc(test_arena, 1, size), ';', size);
    text[length] = '\r';
    text[length + 1] = text[size - 1] = '\n';
    Lines lines;
    if (is_in_file) {
        const char *folder = scratch_make(test_arena, test_error);
        const char *path = path_join(test_arena, folder, "dump");
        assert_succeeds(file_create(path, text, size, false, test_error));
        assert_succeeds(lines_open(&lines, test_arena, path, test_error));
        scratch_remove(folder);
    } else {
        lines_from_memory(&lines, test_arena, "dump", text, size);
    }
    lines_skip_rows(&lines);
    while (lines_next(&lines)) continue;
    ck_assert_int_eq(lines_close(&lines, test_error), !is_too_long);
    if (is_too_long) assert_contains(test_error->message, "longer than 16 MiB");
}
