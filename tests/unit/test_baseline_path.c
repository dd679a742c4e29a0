#include "tests/unit/test.h"

#include "difftool/store/baselines.h"

#define FOLDER "baselines/jdk21-x86_64-avx2-g1/"

static const char *path_of(const char *case_name) {
    return baseline_path_for(test_arena, &(Profile){21, "x86_64", "avx2", "g1"}, case_name);
}

static void assert_stays_inside(const char *path) {
    ck_assert_msg(starts_with(path, FOLDER) && ends_with(path, ".jit"), "%s", path);
    ck_assert_msg(!strstr(path, "/.") && !strstr(path, "//") && !strpbrk(path, "\\:\n "), "%s",
                  path);
}

TEST(plain_names_stay_readable) {
    ck_assert_str_eq(path_of("add"), FOLDER "add.jit");
    ck_assert_str_eq(path_of("jmh/a.Bench.sum"), FOLDER "jmh/a.Bench.sum.jit");
    ck_assert_str_eq(path_of("size=10"), FOLDER "size=10.jit");
}

TEST(a_benchmarks_parameters_share_a_file_that_no_other_case_has) {
    ck_assert_str_eq(path_of("jmh/a.Bench.sum/n=1,m=2"), FOLDER "jmh/a.Bench.sum~params.jit");
    ck_assert_str_eq(path_of("jmh/a.Bench.sum/path=../a=b"), FOLDER "jmh/a.Bench.sum~params.jit");
    ck_assert_str_eq(path_of("jmh/a.Bench.sum~params"), FOLDER "jmh/a.Bench.sum%7Eparams.jit");
    assert_stays_inside(path_of("../n=1"));
    assert_stays_inside(path_of("/n=1"));
}

TEST(dots_and_roots_are_escaped) {
    ck_assert_str_eq(path_of("../../x"), FOLDER "%2E./%2E./x.jit");
    ck_assert_str_eq(path_of("/x"), FOLDER "%/x.jit");
}

TEST(every_short_name_has_its_own_file_inside_the_folder) {
    static const char alphabet[] = "a./\\% 2E";
    Map names_by_path = {0};
    for (int number = 1; number < 5000; number++) {
        Text name = text_new(test_arena);
        for (int rest = number; rest > 0; rest = (rest - 1) / 8)
            text_add_char(&name, alphabet[(rest - 1) % 8]);
        const char *path = path_of(name.data);
        assert_stays_inside(path);
        ck_assert_msg(!map_get(&names_by_path, path), "%s is shared", path);
        map_put(test_arena, &names_by_path, path, name.data);
    }
}

TEST(long_names_fit_a_file_system_and_stay_apart) {
    const char *first = path_of(arena_format(test_arena, "%0300d", 1));
    assert_stays_inside(first);
    ck_assert_uint_le(strlen(first) - strlen(FOLDER), 255);
    ck_assert_str_ne(first, path_of(arena_format(test_arena, "%0300d", 2)));
}
