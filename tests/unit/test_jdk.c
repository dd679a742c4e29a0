#include "tests/unit/test.h"

#include "difftool/jdk/jdk.h"

static Version parsed(const char *text) {
    Version version;
    ck_assert_msg(version_parse(text, false, &version), "%s", text);
    return version;
}

TEST(versions_are_named_as_their_vendors_spell_them) {
    static const char *const rows[][2] = {
        {"21.0.5+11-LTS", "21.0.5"},    {"21.0.10-internal-adhoc.conda.src", "21.0.10"},
        {"26-ea+9-900", "26.0.0-ea+9"}, {"26-beta+24-ea", "26.0.0-beta+24"},
        {"26-ea", "26.0.0-ea"},         {"11.0.9.1+1", "11.0.9.1"},
        {"1.8.0_472-b08", "8.0.472"},   {"1.8.0_482-ea-b03", "8.0.482-ea+3"},
        {"8u472", "8.0.472"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Version version = parsed(rows[i][0]), again = parsed(rows[i][1]);
        ck_assert_str_eq(version_name(test_arena, &version), rows[i][1]);
        ck_assert_int_eq(version_compare(&version, &again), 0);
    }
}

TEST(jdks_sort_by_build_and_then_by_the_numbers_in_their_folders) {
    static const char *const rows[][2] = {
        {"25.0.2+10", "z"},      {"26-ea+9", "y"},        {"26-ea+10", "x"},
        {"26-ea+100", "w"},      {"26+34", "v"},          {"26+35", "u"},
        {"26.0.1-ea+2", "t"},    {"26.0.1+8", "s"},       {"27-internal", "b9"},
        {"27-internal", "b10"},  {"27-internal", "b10a"}, {"27-internal", "b101"},
        {"27-internal", "b110"},
    };
    Jdks jdks = {0};
    for (int i = COUNT_OF(rows) - 1; i >= 0; i--)
        vec_push(test_arena, jdks, (Jdk){.home = rows[i][1], .version = parsed(rows[i][0])});
    jdks_sort(&jdks);
    for (int i = 0; i < COUNT_OF(rows); i++) ck_assert_str_eq(jdks.items[i].home, rows[i][1]);
}

TEST(a_version_stands_for_the_builds_that_it_does_not_rule_out) {
    static const struct {
        const char *wanted, *found;
        bool matches;
    } rows[] = {{"26", "26-ea+9", true},        {"26-ea", "26-ea+9", true},
                {"26-ea+9", "26-ea+9-9", true}, {"26-ea+9", "26-ea+90", false},
                {"26-ea", "26+35", false},      {"26-ea+2", "26.0.1-ea+2", false}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Version wanted = parsed(rows[i].wanted), found = parsed(rows[i].found);
        ck_assert_msg(version_matches(&wanted, &found) == rows[i].matches, "row %d", i);
    }
}
