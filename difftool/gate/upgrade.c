#include "difftool/gate/upgrade.h"

#include "difftool/gate/class_index.h"
#include "difftool/gate/trial.h"
#include "difftool/os/files.h"
#include "difftool/workload/launch.h"

static bool index_side(Arena *arena, const Workload *workload, bool is_other_jar, ClassIndex *index,
                       Error *error) {
    if (workload->classpath) {
        const char *libraries = workload_classpath(arena, workload, workload->classpath);
        if (!class_index_add(arena, index, libraries, true, error)) return false;
    }
    if (!is_other_jar) return true;
    // A build leaves no target/classes in a module that has only tests.
    return class_index_add(arena, index, workload_classpath(arena, workload, workload->path), false,
                           error);
}

// "codec-1.15.jar and 2 more". A name that the other side has too keeps its folder.
static const char *title_of(Arena *arena, const Strings *places, const Strings *others) {
    const char *first = places->items[0], *title = path_name(first);
    vec_each (other, *others) {
        if (!same(path_name(*other), path_name(first))) continue;
        const char *relative = path_within(arena, ".", first);
        title = relative ? relative : first;
    }
    if (places->count == 1) return title;
    return arena_format(arena, "%s and %d more", title, places->count - 1);
}

bool upgrade_compare_class_paths(Arena *arena, Upgrade *upgrade, const Case *old, Plan *plan,
                                 Error *error) {
    const Workload *workloads[SIDES] = {&old->workload, &plan->tasks.items[0].one.workload};
    bool is_other_jar = !same(workloads[OLD]->path, workloads[NEW]->path);
    ClassIndex indexes[SIDES] = {0};
    for (SideIndex side = OLD; side < SIDES; side++) {
        if (!index_side(arena, workloads[side], is_other_jar, &indexes[side], error)) return false;
    }
    if (strings_equal(&indexes[OLD].places, &indexes[NEW].places))
        return fail(error,
                    "both class paths lead to the same files, so there is nothing to compare. Give "
                    "the old version first, and then the new.");
    if (is_other_jar && !case_expand(arena, old, upgrade->old_jdk, &upgrade->old_cases, error))
        return false;

    Strings changed[SIDES];
    for (SideIndex side = OLD; side < SIDES; side++)
        changed[side] =
            class_index_differences(arena, &indexes[side], &indexes[!side], &upgrade->classes);
    for (SideIndex side = OLD; side < SIDES; side++) {
        const Strings *named = changed[side].count ? &changed[side] : &indexes[side].places;
        upgrade->titles[side] = title_of(arena, named, &indexes[!side].places);
    }
    vec_each (place, changed[NEW]) vec_push(arena, upgrade->places, (ChangedPlace){*place});
    upgrade->old_path = workloads[OLD]->path;
    upgrade->old_classpath = workloads[OLD]->classpath;
    vec_each (task, plan->tasks) task->one.workload.upgraded = &upgrade->classes;
    return true;
}

static const char *side_title(Arena *arena, const Upgrade *upgrade, const Task *task,
                              SideIndex side) {
    const Jdk *jdk = side == OLD ? upgrade->old_jdk : task->jdk;
    const char *jdk_title = arena_format(arena, "JDK %s", version_name(arena, &jdk->version));
    if (!upgrade->old_path) return jdk_title;
    if (same(upgrade->old_jdk->home, task->jdk->home)) return upgrade->titles[side];
    return arena_format(arena, "%s on %s", upgrade->titles[side], jdk_title);
}

static bool old_side_lacks(const Upgrade *upgrade, const char *case_name) {
    vec_each (one, upgrade->old_cases) {
        if (same(one->name, case_name)) return false;
    }
    return upgrade->old_cases.count > 0;
}

static void mark_what_ran(const Upgrade *upgrade, const Snapshot *snapshot) {
    vec_each (loaded, snapshot->classes) {
        vec_each (place, upgrade->places) {
            if (!same(place->path, loaded->place)) continue;
            place->is_run = true;
            if (!map_get(&upgrade->classes, loaded->name)) continue;
            place->has_run_a_change = true;
            vec_each (file, snapshot->sources) {
                if (strings_contain(&file->classes, loaded->name)) place->has_source = true;
            }
        }
    }
}

void upgrade_judge(Arena *arena, const Upgrade *upgrade, const Task *task, const Program *program,
                   bool whole_diffs, CaseReport *report) {
    const char *before = side_title(arena, upgrade, task, OLD);
    if (old_side_lacks(upgrade, task->one.name)) {
        report->skipped = true;
        case_add_note(arena, report, "not checked: %s does not have this case", before);
        return;
    }
    Workload workload = task->one.workload;
    if (upgrade->old_path) {
        workload.path = upgrade->old_path;
        workload.classpath = upgrade->old_classpath;
    }
    // A source file is compiled for each side, since javac copies a library's constants.
    Error error;
    Program *old_program =
        cache_prepare(arena, upgrade->cache, &workload, upgrade->old_jdk, &error);
    if (!old_program) {
        vec_push(arena, report->errors, arena_format(arena, "%s: %s", before, error.message));
        return;
    }
    Trial trial = {.old = {old_program, upgrade->old_jdk, before},
                   .new = {program, task->jdk, side_title(arena, upgrade, task, NEW)},
                   .policy = &task->one.policy,
                   .whole_diffs = whole_diffs,
                   .measure = task->one.measure,
                   .cache = upgrade->cache};
    trial_run(arena, &trial, report);
    if (trial.new.snapshot) mark_what_ran(upgrade, trial.new.snapshot);
    program_release(old_program);
}

static void note_dropped_cases(Arena *arena, const Upgrade *upgrade, const Plan *plan,
                               Report *report) {
    vec_each (old, upgrade->old_cases) {
        bool is_kept = false;
        vec_each (task, plan->listed) is_kept |= same(task->one.name, old->name);
        if (is_kept) continue;
        vec_push(arena, report->notes,
                 arena_format(arena, "not checked: %s no longer has %s", upgrade->titles[NEW],
                              old->name));
    }
}

void upgrade_conclude(Arena *arena, const Upgrade *upgrade, const Plan *plan, Report *report) {
    if (!upgrade->old_path) return;
    note_dropped_cases(arena, upgrade, plan, report);
    int count = (int)upgrade->classes.count;
    vec_push(arena, report->notes,
             arena_format(arena, "%d class%s between %s and %s", count,
                          count == 1 ? " differs" : "es differ", upgrade->titles[OLD],
                          upgrade->titles[NEW]));
    // A run that failed has its own message, and shows nothing of what it would have used.
    if (report_totals(report).errors) return;

    Strings unused = {0};
    vec_each (place, upgrade->places) {
        const char *name = path_name(place->path);
        if (!place->is_run) {
            vec_push(arena, unused, name);
        } else if (!place->has_run_a_change) {
            vec_push(arena, report->notes,
                     arena_format(arena,
                                  "the checked code uses %s, but none of its classes that differ",
                                  name));
        } else if (!place->has_source && !file_is_folder(place->path)) {
            vec_push(arena, report->notes,
                     arena_format(arena,
                                  "no source was found for %s; put each version's -sources.jar "
                                  "beside it, or run `mvn dependency:sources`",
                                  name));
        }
    }
    if (!unused.count) return;
    const char *names = strings_join(arena, &unused, ", ");
    if (unused.count < upgrade->places.count) {
        vec_push(arena, report->notes,
                 arena_format(arena, "not checked, since no hot code is from there: %s", names));
        return;
    }
    vec_push(arena, report->errors,
             arena_format(arena,
                          "none of the checked code is from %s, so this says nothing of the "
                          "upgrade. Have the workload call it some 20,000 times, choose its "
                          "methods with --method, and see that it runs no relocated copy.",
                          names));
}
