#include "tests/unit/test.h"

#include "difftool/init/pick.h"

// "2:abc" takes 2 s, and its hot lines are in the methods a, b and c. A capital is a line of the
// benchmark itself. "?" was not tried.
static Tryout tryout_of(const char *cases, int jobs) {
    Tryout tryout = {.jobs = jobs};
    Strings words = strings_split(test_arena, cases, " ");
    vec_each (word, words) {
        Candidate candidate = {.fate = FATE_UNTRIED, .seconds = 1};
        int seconds = 0;
        const char *colon = scan_int(*word, &seconds);
        if (colon) candidate = (Candidate){.fate = FATE_RAN, .seconds = seconds};
        for (const char *at = colon ? colon + 1 : ""; *at; at++) {
            HotPlace place = {arena_slice(test_arena, at, at + 1), 1, *at >= 'a'};
            vec_push(test_arena, candidate.hot, place);
        }
        vec_push(test_arena, tryout.candidates, candidate);
    }
    return tryout;
}

static const struct {
    const char *cases;
    int jobs, budget;
    const char *fates; // Kept, Redundant, Foreign, No room, Untried
    int covered;
} picks[] = {
    {"1:ab 1:ab", 1, 2, "KK", 2},      // all fit
    {"1:ab 1:ab ?", 1, 9, "KRU", 2},   // but what was not tried may not work
    {"3:ab 1:ab 1:c", 1, 2, "RKK", 3}, // the quicker of two alike
    {"1:a 1:b 4:cdef 1:g", 1, 3, "KKNK", 3},
    {"1:ab 10:cdefghijkl", 1, 10, "NK", 10}, // the best rate would leave no room for the most
    {"2:a 2:b 2:c", 2, 3, "KKN", 2},         // the third would start when the first ends
    {"3:abc 1:d", 4, 2, "NK", 1},            // one case cannot be shared between jobs
    {"1:ABCD 1:Ea 1:Fa", 1, 2, "FKR", 1},
    {"1:AB 1:C", 1, 1, "KN", 2}, // benchmarks that are all there is
    {"5:a", 1, 4, "N", 0},
};

TEST_EACH(the_most_hot_code_is_covered_within_the_budget, COUNT_OF(picks)) {
    static const char letters[] = {[FATE_KEPT] = 'K',
                                   [FATE_REDUNDANT] = 'R',
                                   [FATE_FOREIGN] = 'F',
                                   [FATE_NO_ROOM] = 'N',
                                   [FATE_UNTRIED] = 'U'};
    Tryout tryout = tryout_of(picks[row].cases, picks[row].jobs);
    HotCoverage coverage = pick_within(test_arena, &tryout, picks[row].budget);
    Text fates = text_new(test_arena);
    vec_each (candidate, tryout.candidates) text_add_char(&fates, letters[candidate->fate]);
    ck_assert_str_eq(fates.data, picks[row].fates);
    ck_assert_int_eq(coverage.lines_kept, picks[row].covered);
    ck_assert(tryout_seconds_of(&tryout, true) <= picks[row].budget);
}

TEST(listing_the_benchmarks_counts_against_the_budget) {
    Tryout tryout = tryout_of("1:a 1:b", 1);
    tryout.listing_seconds = 1;
    ck_assert_int_eq(pick_within(test_arena, &tryout, 2).lines_kept, 1);
}
