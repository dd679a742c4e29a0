// Check tests that register themselves, so that none can be written and never run. Each file is a
// suite: CK_RUN_SUITE=flow runs test_flow.c alone.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

#include <check.h>

// Both are emptied after each test.
extern Arena *const test_arena;
extern Error *const test_error;

void test_register(const char *file, const TTest *test, int rows);

// A test that runs once for each `row` below `rows`.
#define TEST_EACH(name, rows)                                                                      \
    static void name##_body(int row);                                                              \
    START_TEST(name) { name##_body(_i); }                                                          \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void) {                               \
        test_register(__FILE__, name, rows);                                                       \
    }                                                                                              \
    static void name##_body(__attribute__((unused)) int row)

#define TEST(name) TEST_EACH(name, 1)

#define assert_succeeds(result) ck_assert_msg(result, "%s", test_error->message)
#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.600s\"", part, text)

// Shows the first line that differs, since Check limits the size of a message.
void assert_same_lines(const char *actual, const char *expected, const char *subject);

// The same numbers on every machine (SplitMix64).
typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
int random_below(Random *random, int limit);
void random_shuffle(Random *random, uint8_t *items, int count);
