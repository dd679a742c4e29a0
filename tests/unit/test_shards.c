#include "tests/unit/test.h"

#include "difftool/gate/plan.h"

static const Jdk jdk = {.version = {{21}, 1}};

static Plan shard_of(const double *seconds, int count, Shard shard) {
    Plan plan = {.shard = shard};
    for (int i = 0; i < count; i++) {
        Case one = {.name = arena_format(test_arena, "case%02d", i)};
        vec_push(test_arena, plan.tasks, (Task){one, .jdk = &jdk, .seconds = seconds[i]});
    }
    plan_keep_shard(test_arena, &plan);
    return plan;
}

static double load_of(const Plan *plan) {
    double load = 0;
    vec_each (task, plan->tasks) load += task->seconds;
    return load;
}

TEST(shards_cost_alike_where_dealing_in_turn_would_not) {
    const double seconds[] = {16, 1, 16, 1, 8, 1, 8, 1, 4, 2};
    Plan first = shard_of(seconds, COUNT_OF(seconds), (Shard){1, 2});
    Plan second = shard_of(seconds, COUNT_OF(seconds), (Shard){2, 2});
    ck_assert_double_eq(load_of(&first), 29);
    ck_assert_double_eq(load_of(&second), 29);
    ck_assert_str_eq(first.shard.plan, second.shard.plan);
    Map seen = {0};
    vec_each (task, first.tasks) map_tally(test_arena, &seen, task->one.name);
    vec_each (task, second.tasks) map_tally(test_arena, &seen, task->one.name);
    ck_assert_int_eq((int)seen.count, COUNT_OF(seconds));
}

TEST(a_case_with_no_time_counts_as_the_average) {
    const double seconds[] = {8, 0, 2, 2};
    Plan second = shard_of(seconds, COUNT_OF(seconds), (Shard){2, 2});
    ck_assert_int_eq(second.tasks.count, 3);
    ck_assert_double_eq(load_of(&second), 8);
}

// Merged, they would have one case twice and lack another.
TEST(shards_that_were_split_differently_are_not_of_one_plan) {
    Plan first = shard_of((const double[]){1, 1, 1}, 3, (Shard){1, 2});
    Plan second = shard_of((const double[]){1, 1, 4}, 3, (Shard){2, 2});
    ck_assert_str_ne(first.shard.plan, second.shard.plan);
}

TEST(there_may_be_more_shards_than_cases) {
    const double seconds[] = {1, 4};
    ck_assert_str_eq(shard_of(seconds, 2, (Shard){2, 1000000}).tasks.items[0].one.name, "case00");
    ck_assert_int_eq(shard_of(seconds, 2, (Shard){3, 1000000}).tasks.count, 0);
}
