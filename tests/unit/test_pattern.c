#include "tests/unit/test.h"

#include "difftool/model/pattern.h"

static bool matches(const char *pattern) {
    return pattern_matches(pattern, "com.acme.Codec$Table::decode", "([BI)I");
}

TEST(patterns_that_match) {
    Strings patterns = strings_split(test_arena,
                                     "com.acme.Codec$Table::decode com/acme/Codec$Table::decode "
                                     "Codec$Table::decode Table::decode Table::* Table::de*e Table "
                                     "com.acme.* *::decode * Table::decode([BI)I Table::decode(*",
                                     " ");
    vec_each (pattern, patterns) ck_assert_msg(matches(*pattern), "%s", *pattern);
}

TEST(patterns_that_do_not) {
    Strings patterns = strings_split(test_arena,
                                     "Codec::decode able::decode Table::decod Table::decode2 "
                                     "acme.Codec$Table org.* Table::decode([B)I table Table::",
                                     " ");
    vec_each (pattern, patterns) ck_assert_msg(!matches(*pattern), "%s", *pattern);
}

TEST(an_overload_may_be_named_as_reports_name_it) {
    ck_assert(matches("Table::decode(byte[], int)") && matches("Table::decode(byte[],int)"));
    ck_assert(!matches("Table::decode(byte[])") && !matches("Table::decode(byte, int)"));
}

TEST(only_an_exact_pattern_names_a_method) {
    ck_assert(pattern_names_a_method("K::f") && pattern_names_a_method("K::f([I)V"));
    ck_assert(!pattern_names_a_method("K") && !pattern_names_a_method("K::f*"));
}
