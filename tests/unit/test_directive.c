#include "tests/unit/test.h"

#include "difftool/store/directive.h"

static void assert_survives(const char *value) {
    Text line = text_new(test_arena);
    directive_add_word(&line, value);
    directive_add_field(&line, "key", value);
    ck_assert_ptr_null(strpbrk(line.data, "\n\r\t\x1b\x7f\xff"));
    Directive directive = {0};
    ck_assert(directive_parse(test_arena, line.data, &directive));
    ck_assert_int_eq(directive.parts.count, 2);
    ck_assert_str_eq(directive_word(&directive, 0), value);
    ck_assert_str_eq(directive_field(&directive, "key"), value);
}

TEST(awkward_text_survives) {
    static const char *const values[] = {"", " ", "#", "a=b", "\"", "\\", "\\x41", "a\nend", "é"};
    for (int i = 0; i < COUNT_OF(values); i++) assert_survives(values[i]);
}

TEST(random_text_survives) {
    static const char alphabet[] = "ax41 \t\n\r\"\\=#\x1b\x7f\xc3\xa9\xe2\x80\xae\xff";
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        char value[12] = {0};
        for (int i = random_below(&random, sizeof value); i-- > 0;)
            value[i] = alphabet[random_below(&random, sizeof alphabet - 1)];
        assert_survives(value);
    }
}

TEST(only_what_needs_it_is_quoted_or_written) {
    Text line = text_new(test_arena);
    directive_add_word(&line, "K::f");
    directive_add_field(&line, "reason", "too big");
    directive_add_field(&line, "absent", NULL);
    directive_add_number(&line, "zero", 0);
    directive_add_number(&line, "bci", -1);
    directive_add_flag(&line, "off", false);
    directive_add_flag(&line, "on", true);
    ck_assert_str_eq(line.data, " K::f reason=\"too big\" bci=-1 on=yes");
}

TEST(a_comment_is_not_part_of_the_directive) {
    Directive directive = {0};
    ck_assert(directive_parse(test_arena, "  frame bci=-1   # line=\"3", &directive));
    ck_assert_int_eq(directive.length, (int)strlen("frame bci=-1"));
    ck_assert_int_eq(directive_number(&directive, "bci"), -1);
    ck_assert_ptr_null(directive_field(&directive, "line"));
    ck_assert_ptr_null(directive_word(&directive, 1));
}

TEST(an_open_quotation_is_refused) {
    ck_assert(!directive_parse(test_arena, "a \"b", &(Directive){0}));
    ck_assert(!directive_parse(test_arena, "a b=\"c\\\"", &(Directive){0}));
    ck_assert(!directive_parse(test_arena, "a \"b\\", &(Directive){0}));
}
