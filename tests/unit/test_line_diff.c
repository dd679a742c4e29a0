#include "tests/unit/test.h"

#include "difftool/view/line_diff.h"

// Each letter is a line, and its case does not count.
static KeyedLines lines_of(const char *letters) {
    KeyedLines lines = {0};
    for (const char *at = letters; *at; at++) {
        vec_push(test_arena, lines,
                 (KeyedLine){arena_format(test_arena, "%c", *at | 0x20),
                             {.text = arena_slice(test_arena, at, at + 1)}});
    }
    return lines;
}

static DiffLines diff(const char *old, const char *new) {
    KeyedLines before = lines_of(old), after = lines_of(new);
    return line_diff(test_arena, &before, &after);
}

static const char *shown(DiffLines lines) {
    Text text = text_new(test_arena);
    vec_each (line, lines) text_format(&text, "%c%s", (char)line->kind, line->text);
    return text.data;
}

static const char *side_without(const DiffLines *lines, LineKind kind) {
    Text text = text_new(test_arena);
    vec_each (line, *lines) text_add(&text, line->kind == kind ? "" : line->text);
    return text.data;
}

TEST(edits_at_each_place) {
    ck_assert_str_eq(shown(diff("", "")), "");
    ck_assert_str_eq(shown(diff("", "ab")), "+a+b");
    ck_assert_str_eq(shown(diff("ab", "")), "-a-b");
    ck_assert_str_eq(shown(diff("abc", "axc")), " a-b+x c");
    ck_assert_str_eq(shown(diff("abc", "xabcy")), "+x a b c+y");
}

TEST(equal_keys_show_the_new_side) { ck_assert_str_eq(shown(diff("ab", "AB")), " A B"); }

TEST(both_sides_can_be_read_out_of_a_diff) {
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        char sides[2][16] = {{0}};
        for (int side = 0; side < 2; side++) {
            for (int i = random_below(&random, 16); i-- > 0;)
                sides[side][i] = (char)('a' + random_below(&random, 6));
        }
        DiffLines lines = diff(sides[0], sides[1]);
        ck_assert_str_eq(side_without(&lines, LINE_ADDED), sides[0]);
        ck_assert_str_eq(side_without(&lines, LINE_REMOVED), sides[1]);
    }
}

TEST(folding_keeps_context_and_never_hides_a_single_line) {
    DiffLines lines = diff("abcdefg", "abcdxfg");
    ck_assert_str_eq(shown(line_diff_fold(test_arena, &lines, 1, 8)),
                     "@... 3 more lines d-e+x f g");
}

TEST(folding_shortens_long_runs) {
    DiffLines lines = diff("", "abcdef");
    ck_assert_str_eq(shown(line_diff_fold(test_arena, &lines, 1, 2)), "+a+b@... 4 more lines");
}
