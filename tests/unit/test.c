#include "tests/unit/test.h"

void assert_same_lines(const char *actual, const char *expected, const char *subject) {
    size_t at = 0;
    while (actual[at] && actual[at] == expected[at]) at++;
    bool equal = actual[at] == expected[at];
    while (at > 0 && actual[at - 1] != '\n') at--;
    ck_assert_msg(equal, "%s: got \"%.*s\", expected \"%.*s\"", subject,
                  (int)strcspn(actual + at, "\n"), actual + at, (int)strcspn(expected + at, "\n"),
                  expected + at);
}

uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

int random_below(Random *random, int limit) { return (int)(random_next(random) % (uint64_t)limit); }

void random_shuffle(Random *random, uint8_t *items, int count) {
    for (int i = count - 1; i > 0; i--) {
        int other = random_below(random, i + 1);
        uint8_t item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}
