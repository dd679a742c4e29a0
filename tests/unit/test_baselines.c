// Baselines in a folder: what is saved, and what is read back.
#include "tests/unit/rewrite.h"

#include "difftool/gate/refresh.h"
#include "difftool/os/files.h"
#include "difftool/store/baselines.h"

#include <stdio.h>

static Snapshot *baseline_that_took(double seconds, int fixture) {
    Snapshot *snapshot = fixture_snapshot(fixture);
    snapshot->case_name = "add";
    snapshot->origin = "built";
    snapshot->entries.count = 1;
    snapshot->seconds = seconds;
    return baseline_from(test_arena, snapshot);
}

TEST(seconds_are_rounded_and_come_from_the_nearest_older_release) {
    const Baselines baselines = {scratch_make(test_arena, test_error)};
    assert_succeeds(baseline_save(baselines.root, baseline_that_took(0.3, JDK_8), test_error));
    assert_succeeds(baseline_save(baselines.root, baseline_that_took(27, JDK_21), test_error));
    assert_succeeds(baseline_save(baselines.root, baseline_that_took(0, JDK_25), test_error));
    ck_assert(baseline_seconds(&baselines, 17, "add") == 2);
    ck_assert(baseline_seconds(&baselines, 21, "add") == 32);
    ck_assert(baseline_nearest(test_arena, &baselines, 21, "add")->seconds == 32);
    ck_assert(baseline_seconds(&baselines, 25, "add") == 0);
    ck_assert(baseline_seconds(&baselines, 21, "other") == 0);
    scratch_remove(baselines.root);
}

TEST(other_seconds_alone_rewrite_no_baseline) {
    Policy policy = policy_default();
    const Snapshot *existing = baseline_that_took(8, JDK_21);
    Snapshot *near = baseline_that_took(12, JDK_21), *far = baseline_that_took(60, JDK_21);
    ck_assert(baseline_refresh(test_arena, existing, near, near, &policy));
    ck_assert(baseline_refresh(test_arena, existing, far, far, &policy));
    // What would be written if something else had changed.
    ck_assert(near->seconds == 8 && far->seconds == 64);
}

static const Profile *save(const char *root, const char *case_name, double seconds) {
    Snapshot *baseline = baseline_that_took(seconds, JDK_21);
    baseline->case_name = case_name;
    assert_succeeds(baseline_save(root, baseline, test_error));
    return &baseline->profile;
}

static const char *cases_of(const Baselines *baselines) {
    Strings names = baselines_cases(test_arena, baselines);
    return strings_join(test_arena, &names, " ");
}

static const char *file_for(const char *root, const Profile *profile, const char *file) {
    return path_join(test_arena, root, baseline_path(test_arena, profile, file));
}

static Text contents_of(const char *path) {
    Text text;
    assert_succeeds(file_read(test_arena, path, &text, test_error));
    return text;
}

static BaselineSearch search(const Baselines *baselines, const Profile *profile, const char *name) {
    return baseline_find(test_arena, baselines, profile, name, &(Snapshot *){0}, test_error);
}

TEST(parameters_come_and_go_in_their_shared_file) {
    const Baselines baselines = {scratch_make(test_arena, test_error)};
    const Profile *profile = save(baselines.root, "b/n=2", 8);
    const char *file = file_for(baselines.root, profile, "b~params.jit");
    Text alone = contents_of(file);
    save(baselines.root, "b/n=1", 64);
    save(baselines.root, "b/n=1", 4);
    ck_assert_str_eq(cases_of(&baselines), "b/n=1 b/n=2");
    ck_assert(baseline_seconds(&baselines, 21, "b/n=1") == 4);
    ck_assert(baseline_load(test_arena, &baselines, profile, "b/n=2")->seconds == 8);
    ck_assert_int_eq(search(&baselines, profile, "b/n=3"), BASELINE_ABSENT);

    const char *names[] = {"b/n=1", "b/n=2"};
    Strings removed = {0};
    assert_succeeds(
        baselines_remove(test_arena, baselines.root, &(Strings){names, 1}, &removed, test_error));
    ck_assert_str_eq(removed.items[0], arena_format(test_arena, "n=1 in %s", file));
    assert_same_lines(contents_of(file).data, alone.data, "with the other removed");
    assert_succeeds(
        baselines_remove(test_arena, baselines.root, &(Strings){names, 2}, &removed, test_error));
    ck_assert(removed.count == 2 && !file_exists(file));
    scratch_remove(baselines.root);
}

TEST(a_parameters_own_file_is_its_baseline_until_that_is_saved) {
    const Baselines baselines = {scratch_make(test_arena, test_error)};
    const Profile *profile = save(baselines.root, "b/n=1", 8);
    save(baselines.root, "b/other", 32);
    const char *own = file_for(baselines.root, profile, "b/n=1.jit");
    ck_assert_int_eq(rename(file_for(baselines.root, profile, "b/other.jit"), own), 0);
    ck_assert_str_eq(cases_of(&baselines), "b/n=1");
    ck_assert(baseline_load(test_arena, &baselines, profile, "b/n=1")->seconds == 32);
    save(baselines.root, "b/n=1", 4);
    ck_assert(baseline_load(test_arena, &baselines, profile, "b/n=1")->seconds == 4);
    ck_assert(!file_exists(path_folder(test_arena, own)));
    scratch_remove(baselines.root);
}

TEST(a_damaged_shared_file_is_not_absent_and_keeps_what_is_sound) {
    const Baselines baselines = {scratch_make(test_arena, test_error)};
    const Profile *profile = save(baselines.root, "b/n=1", 8);
    save(baselines.root, "b/n=2", 8);
    const char *file = file_for(baselines.root, profile, "b~params.jit");
    Text text = contents_of(file);
    size_t first_run = (size_t)(find_last(text.data, "\nrun ") - text.data);
    assert_succeeds(file_swap(file, text.data, first_run, test_error));
    ck_assert_int_eq(search(&baselines, profile, "b/n=2"), BASELINE_UNREADABLE);

    strchr(find_last(text.data, "end-method "), ' ')[1] = 'x';
    assert_succeeds(file_swap(file, text.data, (size_t)text.length, test_error));
    ck_assert_int_eq(search(&baselines, profile, "b/n=2"), BASELINE_UNREADABLE);
    save(baselines.root, "b/n=2", 8);
    ck_assert_int_eq(search(&baselines, profile, "b/n=1"), BASELINE_FOUND);
    ck_assert_int_eq(search(&baselines, profile, "b/n=2"), BASELINE_FOUND);
    scratch_remove(baselines.root);
}
