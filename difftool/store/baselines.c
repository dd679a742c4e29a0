#include "difftool/store/baselines.h"

#include "difftool/model/bodies.h"
#include "difftool/os/files.h"
#include "difftool/store/snapshot_file.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

// File systems allow 255 bytes in a name. A longer part is cut, and told apart by its hash.
enum { MAX_PART_BYTES = 160 };

typedef VEC(Profile) Profiles;

// Appends one part of a case's name as the name of a file or folder. Names come from a config that
// a pull request can edit, so none may lead elsewhere, and no two may share a file:
//
//   "sample one"  sample%20one  what some file system or shell minds becomes %XX, as does '%'
//   ".."          %2E.          so does a leading dot
//   ""            %             as in "/etc" or "a//b"; no other part is a lone '%'
//
// Committed baselines are found by these names, so the rules cannot change.
static void add_escaped(Text *path, const char *part, size_t size) {
    int start = path->length;
    if (!size) text_add_char(path, '%');
    for (size_t i = 0; i < size; i++) {
        bool is_safe = is_letter(part[i]) || is_digit(part[i]) || strchr("_-+=,@", part[i]);
        if (part[i] == '.') is_safe = i > 0;
        text_format(path, is_safe ? "%c" : "%%%02X", (unsigned char)part[i]);
    }
    if (path->length - start <= MAX_PART_BYTES) return;
    text_truncate(path, start + MAX_PART_BYTES);
    text_format(path, "~%016" PRIx64, (uint64_t)XXH3_64bits(part, size));
}

const char *baseline_file(Arena *arena, const char *case_name) {
    Text path = text_new(arena);
    const char *part = case_name;
    for (const char *slash; (slash = strchr(part, '/')); part = slash + 1) {
        add_escaped(&path, part, (size_t)(slash - part));
        text_add_char(&path, '/');
    }
    add_escaped(&path, part, strlen(part));
    text_add(&path, BASELINE_EXTENSION);
    assert(*path.data != '/' && *path.data != '.' && !strstr(path.data, "/."));
    return path.data;
}

const char *baseline_path(Arena *arena, const Profile *profile, const char *case_name) {
    return arena_format(arena, BASELINES_FOLDER "/%s/%s", profile_name(arena, profile),
                        baseline_file(arena, case_name));
}

static Profiles profiles_with(Arena *arena, const Baselines *baselines, const char *case_name) {
    Strings folders = baselines->revision
                          ? revision_list(arena, baselines->revision, BASELINES_FOLDER)
                          : path_glob(arena, baselines->root, BASELINES_FOLDER "/*");
    Profiles profiles = {0};
    vec_each (folder, folders) {
        Profile profile;
        if (!profile_parse(arena, path_name(*folder), &profile)) continue;
        const char *path = baseline_path(arena, &profile, case_name);
        if (baselines->revision ? revision_has(baselines->revision, path)
                                : file_exists(path_join(arena, baselines->root, path)))
            vec_push(arena, profiles, profile);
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

// The inverse of baseline_file(), but for a part that was cut.
static const char *unescaped(Arena *arena, const char *file) {
    Text name = text_new(arena);
    const char *end = file + strlen(file) - strlen(BASELINE_EXTENSION);
    for (const char *at = file; at < end; at++) {
        if (*at != '%') {
            text_add_char(&name, *at);
        } else if (hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            text_add_char(&name, (char)(hex_digit(at[1]) * 16 + hex_digit(at[2])));
            at += 2;
        }
    }
    return name.data;
}

Strings baselines_cases(Arena *arena, const Baselines *baselines) {
    Strings paths = files_of(arena, baselines), names = {0};
    Map seen = {0};
    vec_each (path, paths) {
        const char *file = after_marker(*path, "/");
        if (!file || !ends_with(file, BASELINE_EXTENSION) || map_get(&seen, file)) continue;
        if (!profile_parse(arena, arena_slice(arena, *path, file - 1), &(Profile){0})) continue;
        // Only the baseline itself has the whole of a name that was cut.
        const char *name = unescaped(arena, file);
        Arena scratch = {0};
        Snapshot *baseline = NULL;
        if (strchr(file, '~'))
            baseline_load(&scratch, baselines, path_join(arena, BASELINES_FOLDER, *path), &baseline,
                          &(Error){0});
        if (baseline && baseline->case_name) name = arena_string(arena, baseline->case_name);
        arena_free(&scratch);
        // A file that no name leads to was not written by `record`.
        if (!same(baseline_file(arena, name), file)) continue;
        map_put(arena, &seen, file, &seen);
        vec_push(arena, names, name);
    }
    strings_sort(&names);
    return names;
}

static bool open_lines(Arena *arena, const Baselines *baselines, const char *path, Lines *lines,
                       Error *error) {
    Text contents;
    const char *name = path_join(arena, baselines->root, path);
    if (baselines->revision) {
        name = arena_format(arena, "%s:%s", revision_spec(baselines->revision), path);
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

bool baseline_load(Arena *arena, const Baselines *baselines, const char *path, Snapshot **baseline,
                   Error *error) {
    Lines lines;
    Snapshots snapshots = {0};
    if (!open_lines(arena, baselines, path, &lines, error)) return false;
    bool is_read = snapshots_read(arena, &lines, &snapshots, error);
    if (!lines_close(&lines, error) || !is_read) return false;
    if (snapshots.count != 1)
        return fail(error,
                    "%s: a baseline holds one case, and this holds %d. Run `jitgate record`.",
                    lines.name, snapshots.count);
    *baseline = snapshots.items[0];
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
    vec_each (profile, *profiles) {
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

BaselineSearch baseline_find(Arena *arena, const Baselines *baselines, const Profile *profile,
                             const char *case_name, Snapshot **baseline, Error *error) {
    Profiles profiles = profiles_with(arena, baselines, case_name);
    const Profile *best = NULL;
    vec_each (candidate, profiles) {
        if (can_judge(candidate, profile) && (!best || candidate->release > best->release))
            best = candidate;
    }
    if (!profiles.count) {
        error_set(error, "there is no baseline (%s). Run `jitgate record` and commit the result.",
                  baseline_path(arena, profile, case_name));
        return BASELINE_ABSENT;
    }
    if (!best) {
        explain_mismatch(arena, &profiles, profile, error);
        return BASELINE_MISMATCHED;
    }
    const char *path = baseline_path(arena, best, case_name);
    if (!baseline_load(arena, baselines, path, baseline, error)) return BASELINE_UNREADABLE;
    return BASELINE_FOUND;
}

// NULL if the case has none from that release or an older one.
static const char *nearest_path(Arena *arena, const Baselines *baselines, int release,
                                const char *case_name) {
    Profiles profiles = profiles_with(arena, baselines, case_name);
    const Profile *best = NULL;
    vec_each (candidate, profiles) {
        if (candidate->release <= release && (!best || candidate->release > best->release))
            best = candidate;
    }
    return best ? baseline_path(arena, best, case_name) : NULL;
}

Snapshot *baseline_nearest(Arena *arena, const Baselines *baselines, int release,
                           const char *case_name) {
    const char *path = nearest_path(arena, baselines, release, case_name);
    Snapshot *baseline = NULL;
    if (path) baseline_load(arena, baselines, path, &baseline, &(Error){0});
    return baseline;
}

double baseline_seconds(const Baselines *baselines, int release, const char *case_name) {
    Arena scratch = {0};
    Lines lines;
    Error ignored; // whoever judges the case says what is wrong with its file
    double seconds = 0;
    const char *path = nearest_path(&scratch, baselines, release, case_name);
    if (path && open_lines(&scratch, baselines, path, &lines, &ignored)) {
        seconds = snapshots_seconds(&scratch, &lines);
        lines_close(&lines, &ignored);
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
    vec_each (first, snapshot->entries) {
        if (first != snapshot_entry(snapshot, first->body->name, first->body->signature)) continue;
        EntryList bodies = bodies_standing_for(arena, snapshot, first, false);
        vec_each (entry, bodies) vec_push(arena, baseline->entries, **entry);
    }
    return baseline;
}
