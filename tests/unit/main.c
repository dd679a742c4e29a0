#include "tests/unit/test.h"

#include "normalizer/base/map.h"

#include <stdlib.h>

static Arena arena;
static Error error;
Arena *const test_arena = &arena;
Error *const test_error = &error;

static Arena registry;
static Map cases_by_file;
static SRunner *runner;

static void tear_down(void) {
    arena_free(&arena);
    error.message[0] = '\0';
}

static TCase *add_suite(const char *file) {
    const char *start = find_last(file, "test_") + strlen("test_");
    const char *name = arena_slice(&registry, start, strchr(start, '.'));
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 300); // only for hangs: a busy machine must not fail a test
    tcase_add_checked_fixture(tests, NULL, tear_down);
    suite_add_tcase(suite, tests);
    if (!runner) runner = srunner_create(NULL);
    srunner_add_suite(runner, suite);
    return tests;
}

void test_register(const char *file, const TTest *test, int rows) {
    if (!map_get(&cases_by_file, file)) map_put(&registry, &cases_by_file, file, add_suite(file));
    tcase_add_loop_test(map_get(&cases_by_file, file), test, 0, rows);
}

int main(void) {
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    arena_free(&registry);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
