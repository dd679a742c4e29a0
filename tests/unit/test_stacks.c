#include "tests/unit/test.h"

#include "difftool/timing/stacks.h"

// K::kernel is chosen. K::main fills an array on line 10, and on line 12 calls the kernel from a
// loop that starts on line 11.
static StackTimes times_of(const char *timed_looks) {
    static LineStart lines[] = {{0, 10}, {20, 11}, {30, 12}, {40, 11}, {50, 14}};
    ClassMethod main = {.name = "K::main", .lines = {lines, COUNT_OF(lines)}};
    Program program = {.classes = {&(ClassFile){.methods = {&main, 1}}, 1}};
    Entry entries[] = {{&(Body){.name = "K::kernel"}, .chosen = true},
                       {&(Body){.name = "K::fill", .osr = true}, .chosen = true}};
    Snapshot captured = {.entries = {entries, COUNT_OF(entries)}};
    const char *text =
        arena_format(test_arena, "look 0 9000000\nthread K::kernel 3 K::main 12\n%s", timed_looks);
    StackTimes times = {0};
    stacks_add(test_arena, text, 1, &program, &captured, &times);
    return times;
}

static const struct {
    const char *threads;
    int in_chosen;
} looks[] = {
    {"thread java.util.HashMap::get 564 K::kernel 3 K::main 12\n", 1},
    {"thread K::main 12\n", 1}, // at the kernel's return
    {"thread K::main 11\n", 1}, // at the end of a loop that has inlined it
    {"thread K::main 10\n", 0},
    {"thread java.util.Arrays::sort 99 K::main 12\n", 0},
    {"thread K::fill 7 K::main 10\n", 0},
    {"", 0},
    {"thread\nthread K::kernel 3 W::run 1\nthread K::kernel 4 W::run 1\n", 2},
};

TEST_EACH(a_look_counts_for_the_chosen_methods_or_not, COUNT_OF(looks)) {
    StackTimes times = times_of(arena_format(test_arena, "look 1 2000000\n%s", looks[row].threads));
    ck_assert_int_eq((int)times.all, 2);
    ck_assert_int_eq((int)times.chosen, looks[row].in_chosen > 0 ? 2 : 0);
    ck_assert_int_eq((int)times.contended, looks[row].in_chosen > 1 ? 2 : 0);
}
