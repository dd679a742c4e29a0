#include "difftool/store/baselines.h"

#include "difftool/model/bodies.h"
#include "difftool/os/files.h"
#include "difftool/store/snapshot_file.h"

#include <math.h>

// A profile that a case has a baseline for.
typedef struct {
    Profile profile;
    const char *path;
} Recorded;

typedef VEC(Recorded) Profiles;

static const char *file_title(Arena *arena, const Baselines *baselines, const char *path) {
    if (!baselines->revision) return path_join(arena, baselines->root, path);
    return arena_format(arena, "%s:%s", revision_spec(baselines->revision), path);
}

static bool has_file(Arena *arena, const Baselines *baselines, const char *path) {
    if (baselines->revision) return revision_has(baselines->revision, path);
    return file_exists(path_join(arena, baselines->root, path));
}

static bool open_lines(Arena *arena, const Baselines *baselines, const char *path, Lines *lines,
                       Error *error) {
    Text contents;
    const char *name = file_title(arena, baselines, path);
    if (baselines->revision) {
        if (!revision_read(arena, baselines->revision, path, &contents, error)) return false;
    } else if (file_is_special(name)) { // a link to a pipe would be waited on for ever
        return fail(error, "%s: it is not a plain file. Remove it, and run `jitgate record`.",
                    name);
    } else if (!file_read(arena, name, &contents, error)) {
        return false;
    }
    lines_from_memory(lines, arena, name, contents.data, (size_t)contents.length);
    return true;
}

// Adds the runs that have a name, without their code. Returns whether they are known to be all.
static bool list_runs(Arena *arena, const Baselines *baselines, const char *path, Snapshots *runs) {
    Arena scratch = {0};
    Lines lines;
    Error ignored; // whoever judges a case says what is wrong with its file
    Snapshots listed = {0};
    bool is_whole = open_lines(&scratch, baselines, path, &lines, &ignored);
    if (is_whole) {
        is_whole = snapshots_list(arena, &lines, &listed);
        is_whole &= lines_close(&lines, &ignored);
    }
    vec_each (run, listed) {
        if ((*run)->case_name) vec_push(arena, *runs, *run);
    }
    arena_free(&scratch);
    return is_whole;
}

// The file that holds the case's baseline for a profile, or NULL. A damaged file is taken to hold
// it, so that it is refused and does not pass for none.
static const char *locate(Arena *arena, const Baselines *baselines, const Profile *profile,
                          const char *case_name) {
    const char *path = baseline_path(arena, profile, baseline_own_file(arena, case_name));
    if (has_file(arena, baselines, path)) return path;
    const char *shared = baseline_shared_file(arena, case_name);
    if (!shared) return NULL;
    path = baseline_path(arena, profile, shared);
    if (!has_file(arena, baselines, path)) return NULL;
    Snapshots runs = {0};
    if (!list_runs(arena, baselines, path, &runs)) return path;
    vec_each (run, runs) {
        if (same((*run)->case_name, case_name)) return path;
    }
    return NULL;
}

static Profiles profiles_with(Arena *arena, const Baselines *baselines, const char *case_name) {
    Strings folders = baselines->revision
                          ? revision_list(arena, baselines->revision, BASELINES_FOLDER)
                          : path_glob(arena, baselines->root, BASELINES_FOLDER "/*");
    Profiles profiles = {0};
    vec_each (folder, folders) {
        Profile profile;
        if (!profile_parse(arena, path_name(*folder), &profile)) continue;
        const char *path = locate(arena, baselines, &profile, case_name);
        if (path) vec_push(arena, profiles, (Recorded){profile, path});
    }
    return profiles;
}

bool baseline_exists(Arena *arena, const Baselines *baselines, const char *case_name) {
    return profiles_with(arena, baselines, case_name).count > 0;
}

// Relative to baselines/. A commit's folders can hold each other many times over, so the search
// ends far beyond any real size.
static Strings files_of(Arena *arena, const Baselines *baselines) {
    enum { MAX_ENTRIES = 200000, MAX_PATH_BYTES = 4096 };
    if (!baselines->revision) {
        const char *folder = path_join(arena, baselines->root, BASELINES_FOLDER);
        return folder_files(arena, folder, "");
    }
    Strings paths = revision_list(arena, baselines->revision, BASELINES_FOLDER);
    for (int i = 0; i < paths.count && paths.count < MAX_ENTRIES; i++) {
        const char *folder = paths.items[i];
        if (strlen(folder) > MAX_PATH_BYTES) continue;
        Strings names =
            revision_list(arena, baselines->revision, path_join(arena, BASELINES_FOLDER, folder));
        vec_each (name, names) vec_push(arena, paths, path_join(arena, folder, *name));
    }
    return paths;
}

// The cases that a file claims to hold. Only the file itself knows which parameters it has, or the
// whole of a name that was cut.
static Strings cases_in(Arena *arena, const Baselines *baselines, const char *path,
                        const char *file) {
    Strings names = {0};
    if (!strchr(file, '~')) {
        vec_push(arena, names, baseline_case_of(arena, file));
        return names;
    }
    Snapshots runs = {0};
    list_runs(arena, baselines, path, &runs);
    vec_each (run, runs) vec_push(arena, names, (*run)->case_name);
    return names;
}

Strings baselines_cases(Arena *arena, const Baselines *baselines) {
    Strings paths = files_of(arena, baselines), names = {0};
    Map seen = {0};
    vec_each (path, paths) {
        const char *file = after_marker(*path, "/");
        if (!file || !ends_with(file, BASELINE_EXTENSION)) continue;
        if (!profile_parse(arena, arena_slice(arena, *path, file - 1), &(Profile){0})) continue;
        Strings held = cases_in(arena, baselines, path_join(arena, BASELINES_FOLDER, *path), file);
        vec_each (name, held) {
            // What its name does not lead to was not written by `record`.
            bool is_in_place = same(baseline_own_file(arena, *name), file) ||
                               same(baseline_shared_file(arena, *name), file);
            if (!is_in_place || map_get(&seen, *name)) continue;
            map_put(arena, &seen, *name, &seen);
            vec_push(arena, names, *name);
        }
    }
    strings_sort(&names);
    return names;
}

// `case_name` is NULL to read every run.
static bool read_runs(Arena *arena, const Baselines *baselines, const char *path,
                      const char *case_name, Snapshots *runs, Error *error) {
    Lines lines;
    if (!open_lines(arena, baselines, path, &lines, error)) return false;
    bool is_read = snapshots_read_case(arena, &lines, case_name, runs, error);
    return lines_close(&lines, error) && is_read;
}

// A file of the case's own is its baseline, whatever name it has inside.
static bool load(Arena *arena, const Baselines *baselines, const char *path, const char *case_name,
                 Snapshot **baseline, Error *error) {
    Snapshots runs = {0};
    const char *wanted = ends_with(path, SHARED_ENDING) ? case_name : NULL;
    if (!read_runs(arena, baselines, path, wanted, &runs, error)) return false;
    if (runs.count != 1)
        return fail(error, "%s: it holds %d runs for one case. Run `jitgate record`.",
                    file_title(arena, baselines, path), runs.count);
    *baseline = runs.items[0];
    return true;
}

Snapshot *baseline_load(Arena *arena, const Baselines *baselines, const Profile *profile,
                        const char *case_name) {
    const char *path = locate(arena, baselines, profile, case_name);
    Snapshot *baseline = NULL;
    if (path) load(arena, baselines, path, case_name, &baseline, &(Error){0});
    return baseline;
}

bool baselines_load_shared(Arena *arena, const char *root, const char *path, Snapshots *runs,
                           Error *error) {
    const Baselines baselines = {root};
    const char *name = path_join(arena, root, path);
    if (file_is_link(name) || !file_exists(name)) return true;
    Error ignored;
    if (read_runs(arena, &baselines, path, NULL, runs, &ignored)) return true;

    // Whatever baseline_load() takes is kept, since `record` may have found it unchanged.
    Lines lines;
    if (!open_lines(arena, &baselines, path, &lines, error)) return false;
    lines_close(&lines, &ignored);
    Snapshots listed = {0};
    list_runs(arena, &baselines, path, &listed);
    runs->count = 0;
    vec_each (run, listed) {
        Snapshot *sound = NULL;
        if (load(arena, &baselines, path, (*run)->case_name, &sound, &ignored))
            vec_push(arena, *runs, sound);
    }
    return true;
}

// The default collector changed after JDK 8, and that upgrade must be gated like any other.
static bool can_judge(const Profile *baseline, const Profile *run) {
    bool same_collector =
        same(baseline->collector, run->collector) ||
        (profile_has_default_collector(baseline) && profile_has_default_collector(run));
    return baseline->release <= run->release && profile_same_hardware(baseline, run) &&
           same_collector;
}

static void explain_mismatch(Arena *arena, const Profiles *profiles, const Profile *run,
                             Error *error) {
    Strings names = {0};
    const Profile *nearest = NULL;
    vec_each (recorded, *profiles) {
        const Profile *profile = &recorded->profile;
        vec_push(arena, names, profile_name(arena, profile));
        if (profile->release <= run->release && (!nearest || !profile_same_hardware(nearest, run)))
            nearest = profile;
    }
    const char *cause = "those are for newer JDKs";
    const char *other_fix = "check on one of those JDKs with --jdk";
    if (nearest && !same(nearest->arch, run->arch)) {
        cause = "code for another architecture cannot be compared";
        other_fix = "use `check --against REV`, which needs no baselines";
    } else if (nearest && !same(nearest->vectors, run->vectors)) {
        const char *flag = profile_vector_flag(nearest);
        cause = "code for another vector instruction set cannot be compared";
        other_fix = arena_format(arena, "run with %s on a processor that has it",
                                 flag ? flag : "the same instruction set");
    } else if (nearest) {
        cause = "those are for another collector";
        other_fix = "run with the same collector";
    }
    error_set(error,
              "there is no baseline for %s, only for %s, and %s. Run `jitgate record` here and "
              "commit the result, or %s.",
              profile_name(arena, run), strings_join(arena, &names, ", "), cause, other_fix);
}

static bool is_newer(const Recorded *candidate, const Recorded *best) {
    return !best || candidate->profile.release > best->profile.release;
}

BaselineSearch baseline_find(Arena *arena, const Baselines *baselines, const Profile *profile,
                             const char *case_name, Snapshot **baseline, Error *error) {
    Profiles profiles = profiles_with(arena, baselines, case_name);
    const Recorded *best = NULL;
    vec_each (candidate, profiles) {
        if (can_judge(&candidate->profile, profile) && is_newer(candidate, best)) best = candidate;
    }
    if (!profiles.count) {
        error_set(error, "there is no baseline (%s). Run `jitgate record` and commit the result.",
                  baseline_path_for(arena, profile, case_name));
        return BASELINE_ABSENT;
    }
    if (!best) {
        explain_mismatch(arena, &profiles, profile, error);
        return BASELINE_MISMATCHED;
    }
    if (!load(arena, baselines, best->path, case_name, baseline, error)) return BASELINE_UNREADABLE;
    return BASELINE_FOUND;
}

// NULL if the case has none from that release or an older one.
static const char *nearest_path(Arena *arena, const Baselines *baselines, int release,
                                const char *case_name) {
    Profiles profiles = profiles_with(arena, baselines, case_name);
    const Recorded *best = NULL;
    vec_each (candidate, profiles) {
        if (candidate->profile.release <= release && is_newer(candidate, best)) best = candidate;
    }
    return best ? best->path : NULL;
}

Snapshot *baseline_nearest(Arena *arena, const Baselines *baselines, int release,
                           const char *case_name) {
    const char *path = nearest_path(arena, baselines, release, case_name);
    Snapshot *baseline = NULL;
    if (path) load(arena, baselines, path, case_name, &baseline, &(Error){0});
    return baseline;
}

double baseline_seconds(const Baselines *baselines, int release, const char *case_name) {
    Arena scratch = {0};
    Snapshots runs = {0};
    const char *path = nearest_path(&scratch, baselines, release, case_name);
    if (path) list_runs(&scratch, baselines, path, &runs);
    double seconds = 0;
    vec_each (run, runs) {
        if (runs.count == 1 || same((*run)->case_name, case_name)) seconds = (*run)->seconds;
    }
    arena_free(&scratch);
    return seconds;
}

// The nearest power of two. All quick cases count alike, so that recording one again from nothing
// gives the same file on a busier machine.
static double rough_seconds(double seconds) {
    const double quick = 2;
    return seconds > 0 ? exp2(round(log2(MAX_OF(seconds, quick)))) : 0;
}

Snapshot *baseline_from(Arena *arena, const Snapshot *snapshot) {
    Snapshot *baseline = arena_copy(arena, snapshot, sizeof *snapshot);
    baseline->entries = (__typeof__(baseline->entries)){0};
    baseline->gaps = (__typeof__(baseline->gaps)){0};
    baseline->gaps_are_complete = false;
    baseline->seconds = rough_seconds(snapshot->seconds);
    // Others' text is not for the user's repository, and not every machine has it.
    baseline->sources = (Sources){0};
    vec_each (file, snapshot->sources) {
        if (!file->is_library) vec_push(arena, baseline->sources, *file);
    }
    vec_each (first, snapshot->entries) {
        if (first != snapshot_entry(snapshot, first->body->name, first->body->signature)) continue;
        EntryList bodies = bodies_standing_for(arena, snapshot, first, false);
        vec_each (entry, bodies) vec_push(arena, baseline->entries, **entry);
    }
    return baseline;
}
