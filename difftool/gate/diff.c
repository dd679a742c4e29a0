// Compares two files of snapshots. One that holds several JMH cases is paired by case name.
#include "difftool/gate/gate.h"

#include "difftool/compare/compare.h"

static const Snapshot *namesake(const Snapshots *snapshots, const Snapshot *snapshot) {
    vec_each (other, *snapshots) {
        if (same((*other)->case_name, snapshot->case_name)) return *other;
    }
    return NULL;
}

static bool is_asked_for(const Snapshot *snapshot, const Strings *patterns) {
    vec_each (pattern, *patterns) {
        if (snapshot_knows(snapshot, *pattern)) return true;
    }
    return !patterns->count;
}

static CaseReport unpaired_case(Arena *arena, const Snapshot *snapshot) {
    CaseReport entry = {.name = snapshot->case_name, .skipped = true};
    vec_push(arena, entry.notes,
             arena_format(arena, "not checked: only %s has this case", snapshot->origin));
    return entry;
}

Report gate_diff_snapshots(Arena *arena, const Snapshots *old, const Snapshots *new,
                           const Strings *patterns, bool whole_diffs) {
    Report report = {0};
    Policy policy = policy_default();
    bool are_single = old->count == 1 && new->count == 1;
    vec_each (after, *new) {
        const Snapshot *before = are_single ? old->items[0] : namesake(old, *after);
        if (!is_asked_for(*after, patterns) && !(before && is_asked_for(before, patterns)))
            continue;
        CaseReport entry =
            before ? (CaseReport){.name = (*after)->case_name} : unpaired_case(arena, *after);
        if (before) compare_snapshots(arena, before, *after, &policy, whole_diffs, &entry);
        vec_push(arena, report.cases, entry);
    }
    vec_each (before, *old) {
        if (!are_single && !namesake(new, *before))
            vec_push(arena, report.cases, unpaired_case(arena, *before));
    }
    return report;
}
