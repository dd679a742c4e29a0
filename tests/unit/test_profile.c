#include "tests/unit/test.h"

#include "difftool/model/profile.h"

static Profile parsed(const char *name) {
    Profile profile;
    ck_assert(profile_parse(test_arena, name, &profile));
    ck_assert_str_eq(profile_name(test_arena, &profile), name);
    return profile;
}

TEST(hardware_differs_only_where_both_sides_know_it) {
    Profile avx2 = parsed("jdk21-x86_64-avx2-g1"), older = parsed("jdk8-x86_64-avx2-parallel");
    Profile avx512 = parsed("jdk21-x86_64-avx512-g1"), arm = parsed("jdk21-aarch64-unknown-g1");
    Profile unknown = parsed("jdk0-x86_64-unknown-unknown");
    ck_assert(profile_same_hardware(&avx2, &older) && profile_same_hardware(&avx2, &unknown));
    ck_assert(!profile_same_hardware(&avx2, &avx512) && !profile_same_hardware(&avx2, &arm));
    ck_assert_str_eq(profile_vector_flag(&avx512), "-XX:UseAVX=3");
}

TEST(other_folder_names_are_not_profiles) {
    static const char *const names[] = {"", "jdk21", "jre21-x86_64-avx2-g1", "jdk-x86_64-avx2-g1",
                                        "jdk21-x86_64-avx2-g1-old"};
    for (int i = 0; i < COUNT_OF(names); i++)
        ck_assert_msg(!profile_parse(test_arena, names[i], &(Profile){0}), "%s", names[i]);
}
