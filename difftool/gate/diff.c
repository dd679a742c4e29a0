// Compares two files of snapshots. One that holds several JMH cases is paired by case name.
#include "difftool/gate/gate.h"

#include "difftool/compare/compare.h"
#include "difftool/gate/canaries.h"
#include "difftool/model/pattern.h"
#include "difftool/text/suggest.h"

// A baseline's name for a benchmark starts with its case in jitgate.yml, which JMH's output lacks.
static bool is_same_case(const char *a, const char *b) {
    if (!a || !b) return a == b;
    const char *longer = strlen(a) > strlen(b) ? a : b;
    return same(a, b) || same(after_marker(longer, "/"), longer == a ? b : a);
}

static const Snapshot *find_case(const Snapshots *snapshots, const Snapshot *snapshot) {
    vec_each (other, *snapshots) {
        if (same((*other)->case_name, snapshot->case_name)) return *other;
    }
    vec_each (other, *snapshots) {
        if (is_same_case((*other)->case_name, snapshot->case_name)) return *other;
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
    case_add_note(arena, &entry, "not checked: only %s has this case", snapshot->origin);
    return entry;
}

static Snapshots those_asked_for(Arena *arena, const Snapshots *snapshots,
                                 const Strings *patterns) {
    Snapshots asked = {0};
    vec_each (snapshot, *snapshots) {
        if (is_asked_for(*snapshot, patterns)) vec_push(arena, asked, *snapshot);
    }
    return asked;
}

Report gate_diff_snapshots(Arena *arena, const Snapshots *old, const Snapshots *new,
                           const Strings *patterns, bool whole_diffs) {
    Report report = {0};
    Policy policy = policy_default();
    Snapshots asked_old = those_asked_for(arena, old, patterns),
              asked_new = those_asked_for(arena, new, patterns);
    // The methods that were asked for tell which case of several is meant by one without a name.
    if (old->count == 1 && !old->items[0]->case_name && asked_new.count == 1) new = &asked_new;
    if (new->count == 1 && !new->items[0]->case_name && asked_old.count == 1) old = &asked_old;
    bool are_single = old->count == 1 && new->count == 1;
    vec_each (after, *new) {
        const Snapshot *before = are_single ? old->items[0] : find_case(old, *after);
        if (!is_asked_for(*after, patterns) && !(before && is_asked_for(before, patterns)))
            continue;
        CaseReport entry =
            before ? (CaseReport){.name = (*after)->case_name} : unpaired_case(arena, *after);
        if (before) compare_snapshots(arena, before, *after, &policy, whole_diffs, &entry);
        canaries_vouch_for_input(arena, *after, &entry);
        vec_push(arena, report.cases, entry);
    }
    vec_each (before, *old) {
        if (!are_single && !find_case(new, *before))
            vec_push(arena, report.cases, unpaired_case(arena, *before));
    }
    return report;
}

// A copy of the snapshot that has the one method which `pattern` matches, with that alone chosen.
static const Snapshot *single_out(Arena *arena, const Snapshots *snapshots, const char *pattern,
                                  Error *error) {
    Strings names = {0}, matches = {0};
    const Snapshot *home = NULL;
    vec_each (snapshot, *snapshots) {
        vec_each (entry, (*snapshot)->entries) {
            vec_push(arena, names, entry->body->name);
            if (!pattern_matches(pattern, entry->body->name, entry->body->signature)) continue;
            strings_add_once(arena, &matches, body_full_name(arena, entry->body));
            if (!home) home = *snapshot;
        }
    }
    const char *origin = snapshots->count ? snapshots->items[0]->origin : "the input";
    if (!home || matches.count > 1) {
        error_set(error, "%s: '%s' in --pair must match one method, and matches %d. %s", origin,
                  pattern, matches.count,
                  home ? arena_format(arena, "Name one of them, such as %s.", matches.items[0])
                       : suggest(arena, pattern, &names));
        return NULL;
    }
    Snapshot *copy = arena_copy(arena, home, sizeof *home);
    copy->entries.items =
        arena_copy(arena, home->entries.items, (size_t)home->entries.count * sizeof(Entry));
    copy->gaps.count = 0;
    copy->is_paired = true;
    snapshot_choose(copy, &(Strings){&pattern, 1});
    return copy;
}

bool gate_diff_pair(Arena *arena, const Snapshots *old, const Snapshots *new, const char *pair,
                    bool whole_diffs, Report *report, Error *error) {
    const char *new_pattern = after_marker(pair, "=");
    if (!new_pattern)
        return fail(error, "--pair '%s' lacks an '='. Write it as Old::method=New::method.", pair);
    const Snapshot *before =
        single_out(arena, old, arena_slice(arena, pair, new_pattern - 1), error);
    const Snapshot *after = before ? single_out(arena, new, new_pattern, error) : NULL;
    if (!after) return false;
    Policy policy = policy_default();
    CaseReport entry = {.name = after->case_name};
    compare_snapshots(arena, before, after, &policy, whole_diffs, &entry);
    canaries_vouch_for_input(arena, after, &entry);
    vec_push(arena, report->cases, entry);
    return true;
}
