#include "tests/unit/test.h"

#include "normalizer/read/tag.h"

TEST(entities_are_replaced_once) {
    char text[] = "&lt;init&gt; &apos;&quot; &amp;lt; &unknown; &";
    tag_unescape(text);
    ck_assert_str_eq(text, "<init> '\" &lt; &unknown; &");
}

TEST(tags_follow_each_other_on_a_line) {
    char line[] = "<method name='&lt;init&gt;' bytes='10'/></parse>";
    Tag tag;
    char *rest = tag_parse(line, &tag);
    ck_assert_str_eq(tag.name, "method");
    ck_assert_str_eq(tag_value(&tag, "name"), "<init>");
    ck_assert_int_eq(tag_number(&tag, "bytes", -1), 10);
    ck_assert_int_eq(tag_number(&tag, "id", -1), -1);
    ck_assert_ptr_nonnull(tag_parse(rest, &tag));
    ck_assert_str_eq(tag.name, "/parse");
}

TEST(a_cut_tag_is_not_taken) {
    const char *whole = "<call method='12' count='5'>";
    for (const char *end = whole; *end; end++)
        ck_assert_msg(!tag_parse(arena_slice(test_arena, whole, end), &(Tag){0}), "before %s", end);
}
