#include "difftool/jdk/jdk_range.h"

#include "difftool/jdk/command_line.h"
#include "difftool/os/files.h"
#include "difftool/os/interrupt.h"
#include "difftool/os/process.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { CONDA_TIMEOUT_SECONDS = 1200 };

typedef struct {
    Version first, last; // each may be a prefix
} Range;

static bool parse_range(Arena *arena, const char *spec, Range *range) {
    const char *dots = strstr(spec, "..");
    return dots && version_parse(arena_slice(arena, spec, dots), true, &range->first) &&
           version_parse(dots + 2, true, &range->last);
}

static bool in_range(const Range *range, const Version *version) {
    // "17..21" takes in 17-ea+5 and 21.0.5.
    bool is_too_old =
        version_compare(version, &range->first) < 0 && !version_matches(&range->first, version);
    bool is_too_new =
        version_compare(version, &range->last) > 0 && !version_matches(&range->last, version);
    return !is_too_old && !is_too_new;
}

static bool has_version(const Jdks *jdks, const Version *version) {
    vec_each (jdk, *jdks) {
        if (version_compare(&jdk->version, version) == 0) return true;
    }
    return false;
}

static bool run_conda(Arena *arena, const char *purpose, const char *action, const Strings *rest,
                      const char **output, Error *error) {
    static const char *const programs[] = {"micromamba", "mamba", "conda"};
    Command command = {.purpose = purpose, .timeout_seconds = CONDA_TIMEOUT_SECONDS};
    for (int i = 0; i < COUNT_OF(programs) && !command.arguments.count; i++) {
        if (path_find_program(arena, programs[i], environment_value("PATH")))
            vec_push(arena, command.arguments, programs[i]);
    }
    if (!command.arguments.count)
        return fail(error, "--install needs micromamba, mamba or conda on PATH. Install one; or "
                           "unpack JDKs side by side in a folder, and give --jdk that folder.");
    add_arguments(arena, &command.arguments, action, "--override-channels", "-c", "conda-forge");
    strings_append(arena, &command.arguments, rest);
    return process_run(arena, &command, output, error);
}

// The three programs nest their JSON differently, and may print notices around it. In all of them
// the only "version" keys that look like a JDK's are the packages'.
static bool add_installable(Arena *arena, const Range *range, Jdks *jdks, Error *error) {
    Strings query = strings_split(arena, "--json openjdk", " ");
    const char *output = NULL;
    if (!run_conda(arena, "listing conda-forge's JDKs", "search", &query, &output, error))
        return false;
    for (const char *at = output; (at = after_marker(at, "\"version\": \""));) {
        const char *name = arena_slice(arena, at, at + strcspn(at, "\""));
        Jdk jdk = {.home = name, .found_by = "conda-forge"};
        if (!version_parse(name, true, &jdk.version) || jdk_release(&jdk) < OLDEST_RELEASE)
            continue;
        // A fourth number is the packager's, and the JDK does not always report it.
        Version base = jdk.version;
        base.parts[VERSION_PARTS - 1] = 0;
        if (has_version(jdks, &jdk.version) || has_version(jdks, &base)) continue;
        if (in_range(range, &jdk.version)) vec_push(arena, *jdks, jdk);
    }
    return true;
}

static bool add_range(Arena *arena, const char *spec, const Range *range, bool install, Jdks *jdks,
                      Error *error) {
    // "26..26-ea+9" starts with the first early build.
    if (!in_range(range, &range->first) && !in_range(range, &range->last))
        return fail(error, "the range %s runs backwards. Give the older release first.", spec);
    Jdks found = jdk_search(arena);
    jdks_tell_apart(arena, &found);
    vec_each (jdk, found) {
        if (in_range(range, &jdk->version) && !has_version(jdks, &jdk->version))
            vec_push(arena, *jdks, *jdk);
    }
    if (install && !add_installable(arena, range, jdks, error)) return false;
    if (jdks->count) return true;
    const char *fix = "Add --install to get them from conda-forge, or give --jdk a folder of JDKs.";
    if (install) fix = "conda-forge has none either.";
    return fail(error, "no JDK in the range %s was found. %s", spec, fix);
}

static void add_once(Arena *arena, Jdks *jdks, const Jdk *jdk) {
    vec_each (known, *jdks) {
        if (same(known->home, jdk->home)) return;
    }
    vec_push(arena, *jdks, *jdk);
}

// The newest release on conda-forge that `wanted` stands for.
static bool find_installable(Arena *arena, const char *spec, const Version *wanted, Jdk *jdk,
                             Error *error) {
    Jdks offered = {0};
    if (!add_installable(arena, &(Range){*wanted, *wanted}, &offered, error)) return false;
    if (!offered.count)
        return fail(error,
                    "JDK %s is neither on this machine nor on conda-forge. Give --jdk its folder.",
                    spec);
    jdks_sort(&offered);
    *jdk = vec_last(offered);
    return true;
}

static bool add_spec(Arena *arena, const char *spec, bool install, Jdks *jdks, Error *error) {
    Range range;
    if (parse_range(arena, spec, &range))
        return add_range(arena, spec, &range, install, jdks, error);

    // A folder of JDKs. JDK 8 looks like one, with its jre/bin/java.
    Jdk jdk;
    Strings javas = {0};
    if (!file_exists(path_join(arena, spec, "bin/java")))
        javas = path_glob(arena, spec, "*/bin/java");
    vec_each (java, javas) {
        if (!jdk_open(arena, *java, &jdk, error)) return false;
        add_once(arena, jdks, &jdk);
    }
    if (javas.count) return true;

    if (!jdk_resolve(arena, spec, &jdk, error)) {
        Version wanted;
        if (!install || !version_parse(spec, true, &wanted)) return false;
        if (!find_installable(arena, spec, &wanted, &jdk, error)) return false;
    }
    add_once(arena, jdks, &jdk);
    return true;
}

bool jdks_gather(Arena *arena, const Strings *specs, bool install, Jdks *jdks, Error *error) {
    *jdks = (Jdks){0};
    vec_each (spec, *specs) {
        if (!add_spec(arena, *spec, install, jdks, error)) return false;
    }
    jdks_tell_apart(arena, jdks);
    jdks_sort(jdks);
    return true;
}

// It is installed under another name first, so that half a JDK is never found later.
static bool install_at(Arena *arena, const char *version, const char *home, Error *error) {
    const char *cache = path_folder(arena, home);
    if (!folder_make(cache, error)) return false;
    const char *partial = arena_format(arena, "%s/.%s-%d", cache, version, (int)getpid());
    const char *purpose = arena_format(arena, "installing JDK %s", version);
    Strings words = {0};
    add_arguments(arena, &words, "-y", "--no-deps", "-p", partial,
                  arena_format(arena, "openjdk==%s", version));
    interrupt_defer();
    bool installed = run_conda(arena, purpose, "create", &words, NULL, error);
    if (installed && rename(partial, home) != 0)
        installed =
            fail(error, "%s: cannot install there: %s. Remove that folder.", home, strerror(errno));
    remove_tree(partial);
    interrupt_allow();
    return installed;
}

bool jdk_install(Arena *arena, Jdk *jdk, Error *error) {
    if (jdk->java) return true;
    const char *version = jdk->home, *cache = jdk_cache_folder(arena);
    if (!cache)
        return fail(error, "there is no home folder to install JDK %s in. Set XDG_CACHE_HOME.",
                    version);
    const char *home = path_join(arena, cache, version);
    bool is_there = file_exists(path_join(arena, home, "bin/java"));
    if (!is_there && !install_at(arena, version, home, error)) return false;
    Jdk opened;
    if (!jdk_open(arena, home, &opened, error)) return false;
    *jdk = opened;
    return true;
}
