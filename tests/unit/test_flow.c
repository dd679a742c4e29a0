#include "tests/unit/assemble.h"

static const Graph *graph_of(const char *source) { return &analysed(assemble(source))->graph; }

static int dominator_of(const Block *block) { return block->dominator; }
static int loop_of(const Block *block) { return block->loop; }
static int cold_of(const Block *block) { return block->cold; }

// One digit for each block, or '-' for NONE.
static const char *column(const Graph *graph, int (*property)(const Block *)) {
    Text text = text_new(test_arena);
    vec_each (block, graph->blocks) text_add_char(&text, "-0123456789"[property(block) + 1]);
    return text.data;
}

TEST(a_diamond) {
    const Graph *graph = graph_of("74 else\n"
                                  "ffc0 ; inc eax\n"
                                  "eb join\n"
                                  "else:\n"
                                  "ffc8 ; dec eax\n"
                                  "join:\n"
                                  "c3");
    ck_assert_str_eq(column(graph, dominator_of), "-000");
    ck_assert_str_eq(column(graph, loop_of), "----");
    ck_assert_int_eq(graph->blocks.items[3].predecessors.count, 2);
}

TEST(nested_loops_come_innermost_first) {
    const Graph *graph = graph_of("31c0   ; xor eax, eax\n"
                                  "outer:\n"
                                  "31c9   ; xor ecx, ecx\n"
                                  "inner:\n"
                                  "83c104 ; add ecx, 4\n"
                                  "39d1   ; cmp ecx, edx\n"
                                  "7c inner\n"
                                  "ffc0   ; inc eax\n"
                                  "39d0   ; cmp eax, edx\n"
                                  "7c outer\n"
                                  "c3");
    ck_assert_str_eq(column(graph, dominator_of), "-0123");
    ck_assert_str_eq(column(graph, loop_of), "-101-");
    const Loop *inner = &graph->loops.items[0], *outer = &graph->loops.items[1];
    ck_assert(inner->parent == 1 && !inner->children && inner->stride == 4);
    ck_assert(outer->parent == NONE && outer->children == 1 && outer->stride == 1);
    ck_assert(graph_loop_contains(graph, 1, 2) && !graph_loop_contains(graph, 0, 1));
}

TEST(a_loop_that_is_entered_at_its_end) {
    const Graph *graph = graph_of("eb test\n"
                                  "body:\n"
                                  "ffc1 ; inc ecx\n"
                                  "test:\n"
                                  "39d1 ; cmp ecx, edx\n"
                                  "7c body\n"
                                  "c3");
    ck_assert_str_eq(column(graph, dominator_of), "-202");
    ck_assert_str_eq(column(graph, loop_of), "-00-");
    const Loop *loop = &graph->loops.items[0];
    ck_assert(loop->header == 2 && loop->latch == 1 && loop->stride == 1);
}

TEST(a_backward_jump_is_not_a_loop) {
    const Graph *graph = graph_of("74 slow\n"
                                  "done:\n"
                                  "c3\n"
                                  "slow:\n"
                                  "eb done");
    ck_assert_str_eq(column(graph, loop_of), "---");
}

TEST(a_loop_with_two_ways_in_leaves_out_the_second_way) {
    const Graph *graph = graph_of("74 side\n"
                                  "first:\n"
                                  "ffc0 ; inc eax\n"
                                  "second:\n"
                                  "39d0 ; cmp eax, edx\n"
                                  "7c first\n"
                                  "c3\n"
                                  "side:\n"
                                  "eb second");
    ck_assert_str_eq(column(graph, dominator_of), "-0020");
    ck_assert_str_eq(column(graph, loop_of), "-00--");
}

TEST(traps_throws_and_handlers_are_cold) {
    const Graph *graph = graph_of("73 fix_up\n"
                                  "74 throw\n"
                                  "c3\n"
                                  "fix_up:\n"
                                  "eb check\n"
                                  "check:\n"
                                  "trap e4\n"
                                  "throw:\n"
                                  "rethrow\n"
                                  "c3 ; a handler");
    ck_assert_str_eq(column(graph, cold_of), "0001111");
    ck_assert_int_eq(graph->blocks.items[6].order, NONE);
}

TEST(a_loop_that_only_leaves_by_a_trap_is_hot) {
    const Graph *graph = graph_of("31c0 ; xor eax, eax\n"
                                  "top:\n"
                                  "75 top\n"
                                  "trap 45");
    ck_assert_str_eq(column(graph, cold_of), "001");
}

TEST(a_method_that_always_throws_is_hot) {
    ck_assert_str_eq(column(graph_of("74 null\nrethrow\nnull:\ntrap f6"), cold_of), "001");
}

static const struct {
    const char *body;
    int stride;
} strides[] = {
    {"83e908 ; sub ecx, 8", 8},
    {"ffc1 ; inc ecx\n83c103 ; add ecx, 3", 4},
    {"8d4108 ; lea eax, [rcx+8]\n89c1 ; mov ecx, eax", 8},
    {"894c2408 ; mov [rsp+8], ecx\n31c9 ; xor ecx, ecx\n8b4c2408 ; mov ecx, [rsp+8]\nffc1", 1},
    {"c5f96ec1 ; vmovd xmm0, ecx\n31c9 ; xor ecx, ecx\nc5f97ec1 ; vmovd ecx, xmm0\nffc1", 1},
    {"83c620 ; add esi, 32\nffc1 ; inc ecx", 1},
    {"01f1 ; add ecx, esi", 0},
    {"8b0e ; mov ecx, [rsi]\nffc1 ; inc ecx", 0},
};

TEST_EACH(the_stride_is_that_of_the_tested_counter, COUNT_OF(strides)) {
    const Graph *graph = graph_of(arena_format(
        test_arena, "31c0\ntop:\n%s\n39d1 ; cmp ecx, edx\n7c top\nc3", strides[row].body));
    ck_assert_int_eq(graph->loops.count, 1);
    ck_assert_int_eq(graph->loops.items[0].stride, strides[row].stride);
}

static bool reaches_avoiding(const Graph *graph, int from, int goal, int avoided, bool *seen) {
    if (from == avoided || seen[from]) return false;
    seen[from] = true;
    vec_each (to, graph->blocks.items[from].successors) {
        if (reaches_avoiding(graph, *to, goal, avoided, seen)) return true;
    }
    return from == goal;
}

static bool is_listed_as_dominator(const Graph *graph, int dominator, int block) {
    while (block != NONE && block != dominator) block = graph->blocks.items[block].dominator;
    return block == dominator;
}

enum { RANDOM_BLOCKS = 12 };

static const Graph *random_graph(Random *random) {
    Text source = text_new(test_arena);
    for (int block = 0; block < RANDOM_BLOCKS; block++)
        text_format(&source, "L%d:\n%s L%d\n", block, random_below(random, 4) ? "74" : "eb",
                    random_below(random, RANDOM_BLOCKS));
    text_add(&source, "c3");
    return graph_of(source.data);
}

TEST(dominators_of_random_graphs_meet_the_definition) {
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        const Graph *graph = random_graph(&random);
        vec_each (block, graph->ordered) {
            for (int other = 0; other < graph->blocks.count; other++) {
                bool seen[RANDOM_BLOCKS + 1] = {0};
                bool dominates = !reaches_avoiding(graph, 0, *block, other, seen);
                ck_assert(is_listed_as_dominator(graph, other, *block) == dominates);
                ck_assert(window_holds(graph->blocks.items[other].span,
                                       graph->blocks.items[*block].span) == dominates);
            }
        }
    }
}

static bool is_listed_as_inside(const Graph *graph, int loop, int block) {
    int inner = graph->blocks.items[block].loop;
    while (inner != NONE && inner != loop) inner = graph->loops.items[inner].parent;
    return inner == loop;
}

TEST(a_loop_of_a_random_graph_holds_only_blocks_on_a_cycle_through_its_header) {
    Random random = {2};
    for (int round = 0; round < 100; round++) {
        const Graph *graph = random_graph(&random);
        for (int loop = 0; loop < graph->loops.count; loop++) {
            int header = graph->loops.items[loop].header;
            vec_each (block, graph->ordered) {
                bool is_inside = graph_loop_contains(graph, loop, *block);
                bool out[RANDOM_BLOCKS + 1] = {0}, back[RANDOM_BLOCKS + 1] = {0};
                ck_assert(is_inside == is_listed_as_inside(graph, loop, *block));
                ck_assert(!is_inside || (reaches_avoiding(graph, header, *block, NONE, out) &&
                                         reaches_avoiding(graph, *block, header, NONE, back)));
            }
        }
    }
}
