// This is budgeted maximum coverage, which has no quick exact answer. The usual greedy one takes
// the most new lines a second, again and again. That alone can spend the budget on crumbs and leave
// no room for one large case, so it is tried a second time by new lines alone.
#include "difftool/init/pick.h"

#include <assert.h>

typedef struct {
    Arena *arena;
    Tryout *tryout;
    Ints *lines;     // by candidate: the numbers of its hot lines that count, hottest first
    Strings methods; // by line
} Picker;

typedef struct {
    Ints kept;
    bool *is_covered; // by line
    int covered;
} Choice;

// A benchmark's own lines differ in each, and would make every one look new. They count only in a
// project that has no other hot code.
static void number_lines(Picker *picker) {
    Arena *arena = picker->arena;
    const Tryout *tryout = picker->tryout;
    bool has_product = false;
    vec_each (candidate, tryout->candidates) {
        vec_each (place, candidate->hot) has_product |= place->is_product;
    }
    Map numbers = {0};
    picker->lines = NEW_ARRAY(arena, Ints, tryout->candidates.count);
    vec_each (candidate, tryout->candidates) {
        Ints *lines = &picker->lines[candidate - tryout->candidates.items];
        vec_each (place, candidate->hot) {
            if (has_product && !place->is_product) continue;
            const char *key = arena_format(arena, "%s:%d", place->method, place->line);
            if (!map_get(&numbers, key)) {
                map_put(arena, &numbers, key,
                        arena_copy(arena, &picker->methods.count, sizeof(int)));
                vec_push(arena, picker->methods, place->method);
            }
            vec_push(arena, *lines, *(const int *)map_get(&numbers, key));
        }
    }
}

static Choice empty_choice(const Picker *picker) {
    return (Choice){.is_covered = NEW_ARRAY(picker->arena, bool, picker->methods.count)};
}

// Sets the candidate's `gain` and `gain_in`.
static int weigh_gain(const Picker *picker, const Choice *choice, int index) {
    Candidate *candidate = &picker->tryout->candidates.items[index];
    candidate->gain = 0;
    candidate->gain_in = NULL;
    vec_each (line, picker->lines[index]) {
        if (choice->is_covered[*line]) continue;
        if (!candidate->gain++) candidate->gain_in = picker->methods.items[*line];
    }
    return candidate->gain;
}

static void keep(const Picker *picker, Choice *choice, int index) {
    choice->covered += weigh_gain(picker, choice, index);
    vec_each (line, picker->lines[index]) choice->is_covered[*line] = true;
    vec_push(picker->arena, choice->kept, index);
}

static Choice choose_greedily(const Picker *picker, double budget, bool per_second) {
    const Tryout *tryout = picker->tryout;
    Choice choice = empty_choice(picker);
    bool *is_run = NEW_ARRAY(picker->arena, bool, tryout->candidates.count);
    for (;;) {
        int best = NONE;
        double highest = 0;
        for (int i = 0; i < tryout->candidates.count; i++) {
            int gain = weigh_gain(picker, &choice, i);
            if (!gain) continue;
            // By lines alone, time only breaks a tie.
            double seconds = tryout->candidates.items[i].seconds;
            double worth = per_second ? gain / seconds : gain + 1 / (1 + seconds);
            if (worth <= highest) continue;
            is_run[i] = true;
            bool fits = tryout_check_seconds(tryout, is_run) <= budget;
            is_run[i] = false;
            if (!fits) continue;
            best = i;
            highest = worth;
        }
        if (best == NONE) return choice;
        keep(picker, &choice, best);
        is_run[best] = true;
    }
}

static Ints choose(const Picker *picker, double budget) {
    const Tryout *tryout = picker->tryout;
    bool may_keep_all = !tryout->has_overlaps && !tryout_count(tryout, FATE_UNTRIED);
    if (may_keep_all && tryout_seconds_of(tryout, false) <= budget) {
        Ints all = {0};
        for (int i = 0; i < tryout->candidates.count; i++) {
            if (tryout->candidates.items[i].fate == FATE_RAN) vec_push(picker->arena, all, i);
        }
        return all;
    }
    Choice thrifty = choose_greedily(picker, budget, true);
    Choice greedy = choose_greedily(picker, budget, false);
    return greedy.covered > thrifty.covered ? greedy.kept : thrifty.kept;
}

HotCoverage pick_within(Arena *arena, Tryout *tryout, double seconds) {
    Picker picker = {arena, tryout};
    number_lines(&picker);
    Ints kept = choose(&picker, seconds);
    Choice choice = empty_choice(&picker);
    vec_each (index, kept) {
        keep(&picker, &choice, *index);
        tryout->candidates.items[*index].fate = FATE_KEPT;
    }
    for (int i = 0; i < tryout->candidates.count; i++) {
        Candidate *candidate = &tryout->candidates.items[i];
        if (candidate->fate != FATE_RAN) continue;
        candidate->fate = picker.lines[i].count ? FATE_REDUNDANT : FATE_FOREIGN;
        if (weigh_gain(&picker, &choice, i)) candidate->fate = FATE_NO_ROOM;
    }

    Map seen = {0}, covered = {0};
    for (int line = 0; line < picker.methods.count; line++) {
        map_tally(arena, &seen, picker.methods.items[line]);
        if (choice.is_covered[line]) map_tally(arena, &covered, picker.methods.items[line]);
    }
    return (HotCoverage){picker.methods.count, (int)seen.count, choice.covered, (int)covered.count};
}

void pick_apply(Arena *arena, const Tryout *tryout, Starter *starter) {
    int count = 0;
    vec_each (whole, starter->cases) {
        bool has_all = true;
        Strings parts = {0};
        vec_each (candidate, tryout->candidates) {
            const Task *task = candidate->task;
            if (!same(task->whole->name, whole->name)) continue;
            has_all &= candidate->fate == FATE_KEPT;
            // "benchmarks/com.acme.Hash.murmur/size=16" without its first part.
            if (candidate->fate == FATE_KEPT && task->one.workload.benchmark)
                vec_push(arena, parts, task->one.name + strlen(whole->name) + 1);
        }
        // Without a list, the gate takes up the benchmarks that are yet to be written.
        if (!has_all) whole->only = parts;
        if (has_all || parts.count) starter->cases.items[count++] = *whole;
    }
    assert(count > 0);
    starter->cases.count = count;
}
