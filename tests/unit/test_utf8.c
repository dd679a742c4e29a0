#include "tests/unit/test.h"

#include "difftool/text/utf8.h"

static const char *visible(const char *string) {
    Text text = text_new(test_arena);
    utf8_add_visible(&text, string);
    return text.data;
}

TEST(valid_characters_have_their_length) {
    ck_assert_int_eq(utf8_length("a"), 1);
    ck_assert_int_eq(utf8_length("\xc2\x80"), 2);
    ck_assert_int_eq(utf8_length("\xed\x9f\xbf"), 3);
    ck_assert_int_eq(utf8_length("\xf4\x8f\xbf\xbf"), 4);
}

TEST(overlong_surrogate_cut_and_too_large_forms_are_invalid) {
    static const char *const forms[] = {"\xc0\x80",         "\xe0\x9f\xbf", "\xf0\x8f\xbf\xbf",
                                        "\xed\xa0\x80",     "\xe2\x82",     "\x80",
                                        "\xf4\x90\x80\x80", "\xff"};
    for (int i = 0; i < COUNT_OF(forms); i++) ck_assert_msg(!utf8_length(forms[i]), "form %d", i);
}

TEST(nothing_that_acts_on_a_terminal_is_shown) {
    ck_assert_str_eq(visible("größe\t€"), "größe    €");
    ck_assert_str_eq(visible("\x1b[2J\r\n\x7f"), "\\x1b[2J\\x0d\\x0a\\x7f");
    ck_assert_str_eq(visible("\xc2\x9b"), "\\xc2\\x9b");
    const char right_to_left[] = {'\xe2', '\x80', '\xae', 0};
    ck_assert_str_eq(visible(right_to_left), "\\xe2\\x80\\xae");
}

TEST(width_is_counted_in_columns) {
    int columns = 0;
    ck_assert_str_eq(utf8_fit("a計算b", 4, &columns), "算b");
    ck_assert_int_eq(columns, 3);
    ck_assert_str_eq(utf8_fit("e\xcc\x81😀x", 3, &columns), "x"); // the accent takes none
    ck_assert_int_eq(columns, 3);
}

TEST(repair_replaces_only_invalid_bytes) {
    ck_assert_str_eq(utf8_repaired(test_arena, "é\xe9\n"), "é\xef\xbf\xbd\n");
}
