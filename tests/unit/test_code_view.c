#include "tests/unit/assemble.h"

#include "difftool/report/json/code.h"
#include "difftool/report/text/code.h"
#include "difftool/view/code_columns.h"
#include "difftool/view/code_diff.h"

static CodeView view_of(const Method *old, const Method *new) {
    static const Sources no_source;
    CodeRequest request = {"the method",
                           {region_of_whole(test_arena, old), region_of_whole(test_arena, new)},
                           {&no_source, &no_source}};
    return code_diff(test_arena, &request);
}

static CodeView view_of_hex(const char *old, const char *new) {
    return view_of(analysed(assemble(old)), analysed(assemble(new)));
}

static const char *gutter_of(CodeView view) {
    Text text = text_new(test_arena);
    vec_each (row, view.rows) text_add_char(&text, (char)row->change);
    return text.data;
}

static const char *on_terminal(CodeView view, Display options) {
    Page page = {text_new(test_arena), .display = options};
    text_code(&page, &view, FOLD_WHOLE, &(Legend){0});
    return page.text.data;
}

static const struct {
    const char *old, *new, *gutter;
} gutters[] = {
    // add eax, ecx; then the instruction that differs; then ret
    {"01c8\n 29c8\n c3", "01d3\n 29d3\n c3", "   "},         // sub, on other registers throughout
    {"01c8\n 29c8\n c3", "01c8\n 29c1\n c3", " ! "},         // sub ecx, eax
    {"01c8\n f7d8\n c3", "01c1\n f7d9\n c3", "   "},         // the add's operands exchanged
    {"01c8\n f7d8\n c3", "01c8\n 89c3\n f7db\n c3", " ~~ "}, // through a copy
    {"f7d8\n f7d1\n 01c8\n c3", "f7d1\n f7d8\n 01c8\n c3", "~~~~ "}, // neg and not, in either order
    {"8906\n 894e04\n c3", "894e04\n 8906\n c3", "## "},             // two stores, in either order
    {"01c8\n 6bc01f\n c3", "01c8\n 6bc025\n c3", " # "},             // imul by 31, and by 37
    {"01c8\n 8b00\n c3", "01c8\n 8b4010\n c3", " # "},               // a load at another offset
    {"01c8\n 29c8\n c3", "01c8\n 2b01\n c3", " ! "},                 // sub eax, [rcx]
    {"01c8\n c5f9fec0\n c3", "01c8\n c5fdfec0\n c3", " ! "},         // vpaddd on xmm, and on ymm
    {"01c8\n 29c8\n c3", "01c8\n 31c8\n c3", " -+ "},                // xor
    // Of two adds, the one with the same operands is chosen.
    {"83c005\n c3", "83c007\n 83c005\n c3", "+  "},
};

TEST_EACH(the_gutter_tells_what_kind_of_change_it_is, COUNT_OF(gutters)) {
    ck_assert_str_eq(gutter_of(view_of_hex(gutters[row].old, gutters[row].new)),
                     gutters[row].gutter);
}

static bool shows_row(const CodeView *view, int row) {
    Segments segments = code_fold(test_arena, view, FOLD_BRIEF);
    vec_each (segment, segments) {
        if (row < segment->row + segment->count) return !segment->summary;
    }
    return false;
}

TEST(an_instruction_that_has_the_time_is_shown_though_it_did_not_change) {
#define STEPS "ffc0\n f7d8\n f7d0\n 0fc8\n d1e0\n ffc8\n d1f8\n c3"
    CodeView view = view_of_hex("29c8\n " STEPS, "31c8\n " STEPS);
    int hot = view.rows.count - 2;
    ck_assert(!shows_row(&view, hot));
    view.rows.items[hot].cells[NEW].heat = 30;
    ck_assert(shows_row(&view, hot) && shows_row(&view, hot - 1));
}

#define DISPATCH "85c0\n 74 a\n 85c9\n 74 b\n 85d2\n 74 c\n c3\n"
#define BLOCK_A "a:\n ffc0\n f7d8\n c3\n"
#define BLOCK_B "b:\n ffc8\n f7d0\n c3\n"
#define BLOCK_C "c:\n 0fc8\n d1e0\n c3\n"

TEST(a_moved_block_is_neither_removed_nor_added) {
    CodeView view = view_of_hex(DISPATCH BLOCK_A BLOCK_B BLOCK_C, DISPATCH BLOCK_B BLOCK_C BLOCK_A);
    ck_assert_ptr_null(strpbrk(gutter_of(view), "+-!"));
    const char *shown = on_terminal(view, (Display){0}), *moved = strstr(shown, "L6: (moved)");
    ck_assert_msg(moved && !strstr(moved + strlen("L6: (moved)"), "moved"), "%s", shown);
}

// Loads and adds at rising offsets, closed by dec and jne.
#define COPY(offset) "8b46" offset "\n 01c2\n"
#define LOOP(body) "85c9\n 74 out\n top:\n" body "ffc9\n 75 top\n out:\n c3"

TEST(repeats_are_folded_and_jumps_are_drawn) {
    CodeView view =
        view_of_hex(LOOP("f7d8\n"), LOOP("f7d8\n" COPY("04") COPY("08") COPY("0c") COPY("10")));
    assert_same_lines(on_terminal(view, (Display){0}),
                      "            test r0d, r0d\n"
                      "      ┌──   je L2\n"
                      "      │┌> L1: intrinsic loop\n"
                      "      ││    neg r1d\n"
                      "   +  ││    mov r1d, [r2+4]\n"
                      "   +  ││    add r3d, r1d\n"
                      "   +  ││    ... 3 more like the last 2 instructions\n"
                      "      ││    dec r0d\n"
                      "      │└─   jne L1\n"
                      "      └─> L2:\n"
                      "            ret\n",
                      "the diff");
}

TEST(a_long_instruction_wraps_and_loses_nothing) {
    CodeView view = view_of_hex("f7d8\n c3", "f7d0\n c3");
    view.rows.items[1].cells[NEW].text = "call method(一二三四五六七八九十一二三四五六七八九十)";
    assert_same_lines(on_terminal(view, (Display){60, LAYOUT_SIDE}),
                      "      before                   ┃    after\n"
                      "   -     neg r0d               ┃ +     call method(一二三四\n"
                      "                               ┃         五六七八九十一二三\n"
                      "                               ┃         四五六七八九十)\n"
                      "         ret                   ┃       ret\n",
                      "the diff");
}

static void assert_side_is_whole(const CodeView *view, SideIndex side, const Method *method) {
    int count = 0;
    ck_assert_int_eq(view->sides[side].blocks.count, method->graph.blocks.count);
    vec_each (row, view->rows) count += row->cells[side].text != NULL;
    ck_assert_int_eq(count, method->graph.insns.count);
}

static void assert_folds_cover(const CodeView *view, Folding folding) {
    Segments segments = code_fold(test_arena, view, folding);
    int next = 0;
    vec_each (segment, segments) {
        if (segment->row != next || (!segment->summary && segment->count != 1))
            ck_abort_msg("row %d", next);
        next += segment->count;
    }
    ck_assert_int_eq(next, view->rows.count);
}

static void assert_survives_json(const CodeView *view) {
    json_t *packed = json_packed(json_view(view, SYNTAX_INTEL)), *unpacked = json_unpacked(packed);
    CodeView read;
    ck_assert(json_read_view(test_arena, unpacked, &read));
    json_decref(packed);
    json_decref(unpacked);
    Display wide = {.width = 160};
    assert_same_lines(on_terminal(read, wide), on_terminal(*view, wide), "the view");
}

// One JDK's code against the next one's.
TEST_EACH(real_code_is_shown_whole, FIXTURE_COUNT - 1) {
    Listing old = fixture_listing(row), new = fixture_listing(row + 1);
    for (int i = 0; i < MIN_OF(old.bodies.count, new.bodies.count); i++) {
        const Method *before = analysed(old.bodies.items[i]),
                     *after = analysed(new.bodies.items[i]);
        CodeView view = view_of(before, after);
        assert_side_is_whole(&view, OLD, before);
        assert_side_is_whole(&view, NEW, after);
        assert_folds_cover(&view, FOLD_WHOLE);
        assert_folds_cover(&view, FOLD_BRIEF);
        assert_survives_json(&view);
    }
}

TEST(code_does_not_differ_from_itself) {
    Listing listing = fixture_listing(JDK_21);
    vec_each (body, listing.bodies) {
        const char *gutter = gutter_of(view_of(analysed(*body), analysed(*body)));
        ck_assert_uint_eq(strspn(gutter, " "), strlen(gutter));
    }
}

TEST(a_view_knows_its_architecture) {
    Body *body = assemble("c0035fd6 ; ret");
    body->arch = ARCH_AARCH64;
    ck_assert_int_eq(view_of(analysed(body), analysed(body)).arch, ARCH_AARCH64);
}
