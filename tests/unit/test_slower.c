// Where the rule `slower` puts its finding, on a real JDK's code with samples that are made up.
#include "tests/unit/fixtures.h"

#include "difftool/compare/compare.h"
#include "difftool/verdict/verdict.h"

static Snapshot *all_chosen(void) {
    Snapshot *snapshot = fixture_snapshot(JDK_21);
    vec_each (entry, snapshot->entries) entry->chosen = true;
    return snapshot;
}

static void add_place(Snapshot *snapshot, PlaceKind kind, const char *name, double share) {
    snapshot->heat.samples = 1000;
    vec_push(test_arena, snapshot->heat.places, (Place){kind, name, "()V", share});
}

// Puts the share on the first instruction of the method's first main loop that has a note.
static void add_heat(Snapshot *snapshot, const char *name, double share) {
    add_place(snapshot, PLACE_C2, name, share);
    vec_each (entry, snapshot->entries) {
        if (!same(entry->body->name, name)) continue;
        const Method *method = analysed(entry->body);
        loop_each_insn (insn, &method->graph, method->loops.items[0].main) {
            vec_each (note, entry->body->notes) {
                if (!note->site || note->site->caller || note->address != insn->note.address)
                    continue;
                note->heat = (float)share;
                return;
            }
        }
    }
    ck_abort_msg("%s has no loop", name);
}

// The method that has the finding.
static const MethodReport *three_times_slower(const Snapshot *old, const Snapshot *new) {
    Policy policy = policy_default();
    CaseReport report = {0};
    compare_snapshots(test_arena, old, new, &policy, false, &report);
    report.timing = (Timing){TIMING_SLOWER, 3, 2.9, 3.1};
    compare_add_slower(test_arena, old, new, &report);
    verdict_decide(test_arena, &(Evidence){&policy}, &report);
    ck_assert_int_eq(case_count_findings(&report, SEVERITY_REGRESSION), 1);
    vec_each (method, report.methods) {
        if (method->findings.count) return method;
    }
    ck_abort_msg("there is no finding");
}

TEST(the_method_that_gained_most_has_the_finding_and_not_the_hottest) {
    Snapshot *old = all_chosen(), *new = all_chosen();
    add_heat(old, "Kernels::add", 99);
    add_heat(old, "Kernels::gather", 1);
    add_heat(new, "Kernels::add", 55);    // from 99 to 165
    add_heat(new, "Kernels::gather", 45); // from 1 to 135
    const MethodReport *method = three_times_slower(old, new);
    assert_contains(method->name, "Kernels::gather(");
    const Finding *finding = method->findings.items;
    assert_contains(finding->message, "3.0 times slower (2.9 to 3.1): the loop at line ");
    ck_assert_str_eq(finding->causes.items[0], "67% of the added time is in Kernels::gather()");
    ck_assert_str_eq(finding->causes.items[1], "33% of the added time is in Kernels::add()");
    assert_contains(finding->causes.items[2], "the machine code of Kernels::gather() is the same");
    ck_assert(finding->view.sides[OLD].blocks.count && finding->view.sides[NEW].blocks.count);
}

TEST(time_that_went_to_the_collector_is_named_on_the_hottest_method) {
    Snapshot *old = all_chosen(), *new = all_chosen();
    add_heat(old, "Kernels::gather", 100);
    add_heat(new, "Kernels::gather", 35);
    add_place(new, PLACE_COLLECTOR, NULL, 65);
    const MethodReport *method = three_times_slower(old, new);
    assert_contains(method->name, "Kernels::gather(");
    ck_assert_str_eq(method->findings.items[0].message,
                     "3.0 times slower (2.9 to 3.1): the garbage collector gained the most time");
}

TEST(shares_of_the_added_time_never_add_up_to_more_than_all_of_it) {
    Snapshot *old = all_chosen(), *new = all_chosen();
    add_place(old, PLACE_INTERPRETER, NULL, 100);
    add_heat(new, "Kernels::add", 60); // 180 and 120, where 200 were added
    add_heat(new, "Kernels::gather", 40);
    const Finding *finding = three_times_slower(old, new)->findings.items;
    ck_assert_str_eq(finding->causes.items[0], "60% of the added time is in Kernels::add()");
    ck_assert_str_eq(finding->causes.items[1], "40% of the added time is in Kernels::gather()");
}

// Kernels::add becomes the JDK's, or is left out. Its sites go along, since samples count by them.
static Snapshot *with_add_in_jdk(bool is_called) {
    Snapshot *snapshot = all_chosen();
    Bodies bodies = {0};
    vec_each (entry, snapshot->entries) {
        Body *body = entry->body;
        bool is_add = same(body->name, "Kernels::add");
        if (!is_add || is_called) vec_push(test_arena, bodies, body);
        if (!is_add) continue;
        body->name = "java.util.Arrays::add";
        vec_each (note, body->notes) {
            if (note->site && !note->site->caller) ((Site *)note->site)->method = body->name;
        }
    }
    snapshot->entries.count = 0;
    snapshot_add_latest(test_arena, snapshot, &bodies);
    vec_each (entry, snapshot->entries) entry->chosen = true;
    return snapshot;
}

TEST(a_method_of_the_jdk_has_the_finding_only_if_the_old_side_had_it_too) {
    for (int had_it = 0; had_it <= 1; had_it++) {
        Snapshot *old = with_add_in_jdk(had_it), *new = with_add_in_jdk(true);
        add_heat(old, "Kernels::gather", 100);
        add_heat(new, "Kernels::gather", 35);
        add_heat(new, "java.util.Arrays::add", 65);
        const MethodReport *method = three_times_slower(old, new);
        assert_contains(method->name, had_it ? "java.util.Arrays::add(" : "Kernels::gather(");
        assert_contains(method->findings.items[0].message, "Arrays::add()");
    }
}

TEST(without_samples_it_still_fails_and_names_no_place) {
    const MethodReport *method = three_times_slower(all_chosen(), all_chosen());
    ck_assert_str_eq(method->findings.items[0].message, "3.0 times slower (2.9 to 3.1)");
}
