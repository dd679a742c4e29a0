#include "tests/unit/test.h"

#include "difftool/workload/jmh/jmh.h"

TEST(a_benchmark_is_looked_for_under_the_name_that_hotspot_logs) {
    const Program program = {.workload.benchmark = "p.B.größe𝑥"};
    Launch launch = {.arena = test_arena, .program = &program, .scratch = "no such folder"};
    jmh_find_roots(&launch, "");
    ck_assert_int_eq(launch.roots.count, 1);
    ck_assert_str_eq(launch.roots.items[0], "*::gr\\u00f6\\u00dfe\\ud835\\udc65");
}
