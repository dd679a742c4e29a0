// Baselines in a folder: what is saved, and what is read back.
#include "tests/unit/rewrite.h"

#include "difftool/gate/refresh.h"
#include "difftool/os/files.h"
#include "difftool/store/baselines.h"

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
