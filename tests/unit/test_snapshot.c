#include "tests/unit/rewrite.h"

#include "difftool/store/snapshot_file.h"

static Text written(Snapshot *snapshot) {
    Text text = text_new(test_arena);
    assert_succeeds(snapshots_write(&text, KIND_SNAPSHOT, &(Snapshots){&snapshot, 1}, test_error));
    return text;
}

static Snapshot *read_back(const char *text, size_t size) {
    Lines lines;
    Snapshots snapshots = {0};
    lines_from_memory(&lines, test_arena, "a.jit", text, size);
    if (!snapshots_read(test_arena, &lines, &snapshots, test_error)) return NULL;
    ck_assert_int_eq(snapshots.count, 1);
    return snapshots.items[0];
}

static void assert_reads_as(const char *text, const char *expected) {
    Snapshot *snapshot = read_back(text, strlen(text));
    assert_succeeds(snapshot);
    assert_same_lines(written(snapshot).data, expected, "written again");
}

static void assert_refused(const char *text, const char *message) {
    ck_assert_ptr_null(read_back(text, strlen(text)));
    assert_contains(test_error->message, message);
}

// The file of one method, which has decisions, inlined frames and relocations.
static Text small_file(void) {
    Snapshot *snapshot = fixture_snapshot(JDK_8);
    Entry entry = *snapshot_entry(snapshot, "Kernels::keep", "(I)V");
    snapshot->entries.count = 0;
    vec_push(test_arena, snapshot->entries, entry);
    snapshot->sources.items[0].lines.count = 3;
    return written(snapshot);
}

TEST_EACH(a_round_trip_keeps_fingerprints_and_facts, FIXTURE_COUNT + 1) {
    Snapshot *original = fixture_snapshot(MIN_OF(row, JDK_25));
    if (row == FIXTURE_COUNT) {
        Listing hex = fixture_listing_in("jdk25-hex.log.gz");
        original->entries.count = 0;
        snapshot_add_latest(test_arena, original, &hex.bodies);
    }
    Text text = written(original);
    const Snapshot *copy = read_back(text.data, (size_t)text.length);
    assert_succeeds(copy);
    ck_assert_int_eq(copy->entries.count, original->entries.count);
    for (int i = 0; i < copy->entries.count; i++) {
        const Method *before = analysed(original->entries.items[i].body);
        const Method *after = analysed(copy->entries.items[i].body);
        assert_same_fingerprints(after, before);
        assert_same_facts(after, before);
    }
    assert_reads_as(text.data, text.data);
}

TEST_EACH(another_run_writes_the_same_bytes, FIXTURE_COUNT) {
    Snapshot *snapshot = fixture_snapshot(row);
    const char *first = written(snapshot).data;
    assert_same_lines(written(snapshot).data, first, "written twice");
    Random random = {(uint64_t)row};
    vec_each (entry, snapshot->entries) entry->body = rewrite_relocated(entry->body, &random);
    assert_same_lines(written(snapshot).data, first, "relocated");
}

TEST(the_programs_text_cannot_break_the_file) {
    const char *text = "x\nend\n<<<<<<< HEAD\r\n\"\\ # = \x1b[2J \xff";
    Snapshot *snapshot = fixture_snapshot(JDK_21);
    snapshot->case_name = snapshot->sources.items[0].lines.items[0].text = text;
    vec_push(test_arena, snapshot->jvm_args, text);
    vec_push(test_arena, snapshot->gaps, (Gap){text, "()V", text});
    Text file = written(snapshot);
    const Snapshot *copy = read_back(file.data, (size_t)file.length);
    assert_succeeds(copy);
    ck_assert_str_eq(copy->case_name, text);
    ck_assert_str_eq(copy->jvm_args.items[0], text);
    ck_assert_str_eq(copy->gaps.items[0].reason, text);
    ck_assert_str_eq(sources_line(&copy->sources, "Kernels::add", 1), text);
    ck_assert_ptr_null(strpbrk(file.data, "\r\x1b\xff"));
}

TEST(a_file_cut_after_any_line_is_refused) {
    Text file = small_file();
    for (int size = 1; size < file.length; size++) {
        if (file.data[size - 1] != '\n') continue;
        assert_refused(arena_slice(test_arena, file.data, file.data + size), "cut short");
    }
}

TEST(a_file_cut_within_a_line_is_refused) {
    Text file = small_file();
    for (int size = 0; size < file.length - 1; size += 7)
        ck_assert_msg(!read_back(file.data, (size_t)size), "took %d bytes", size);
}

TEST(windows_line_endings_change_nothing) {
    Text file = small_file();
    Strings lines = strings_split(test_arena, file.data, "\n");
    assert_reads_as(strings_join(test_arena, &lines, "\r\n"), file.data);
}

TEST(a_conflict_marker_is_reported_with_its_line) {
    const char *file = small_file().data;
    int line = 1;
    for (const char *at = file; *at; at = strchr(at, '\n') + 1, line++) {
        assert_refused(
            arena_format(test_arena, "%.*s<<<<<<< HEAD\n%s", (int)(at - file), file, at),
            arena_format(test_arena, "a.jit:%d: this file has an unresolved merge conflict", line));
    }
}

TEST(other_files_have_their_own_messages) {
    assert_refused("jitgate baseline 999\nnew things\nend\n", "format 999, from a newer jitgate");
    assert_refused("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
    assert_refused("jitgate baseline x\n", "not a jitgate snapshot");
    assert_refused("", "not a jitgate snapshot");
}

TEST(an_edited_byte_of_code_fails_the_checksum) {
    Text file = small_file();
    int edits = 0;
    for (char *at = file.data; (at = strstr(at, "\n    ")); at++) {
        char *digit = at + strlen("\n    "), before = *digit;
        if (hex_digit(before) < 0) continue;
        *digit = before == '0' ? '1' : '0';
        assert_refused(file.data, "checksum");
        *digit = before;
        edits++;
    }
    ck_assert_int_gt(edits, 20);
}

TEST(comments_are_not_evidence) {
    Text file = small_file();
    char *edited = arena_string(test_arena, file.data);
    for (char *at = edited; (at = strstr(at, "  # ")); at += 4) at[4] = '?';
    assert_reads_as(edited, file.data);
}
