#include "difftool/jdk/jdk_range.h"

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
    return version_compare(&range->first, version) <= 0 &&
           (version_compare(version, &range->last) <= 0 || version_matches(&range->last, version));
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
    Strings words = strings_split(
        arena, arena_format(arena, "%s --override-channels -c conda-forge", action), " ");
    strings_append(arena, &command.arguments, &words);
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
        if (in_range(range, &jdk.version) && !has_version(jdks, &jdk.version) &&
            !has_version(jdks, &base))
            vec_push(arena, *jdks, jdk);
    }
    return true;
}

static bool add_range(Arena *arena, const char *spec, const Range *range, bool install, Jdks *jdks,
                      Error *error) {
    if (!in_range(range, &range->first))
        return fail(error, "the range %s runs backwards. Give the older release first.", spec);
    Jdks found = jdk_search(arena);
    int before = jdks->count;
    vec_each (jdk, found) {
        if (in_range(range, &jdk->version) && !has_version(jdks, &jdk->version))
            vec_push(arena, *jdks, *jdk);
    }
    if (install && !add_installable(arena, range, jdks, error)) return false;
    return jdks->count > before || before ||
           fail(
               error, "no JDK in the range %s was found. %s", spec,
               install
                   ? "conda-forge has none either."
                   : "Add --install to get them from conda-forge, or give --jdk a folder of JDKs.");
}

static void add_once(Arena *arena, Jdks *jdks, const Jdk *jdk) {
    vec_each (known, *jdks) {
        if (same(known->home, jdk->home)) return;
    }
    vec_push(arena, *jdks, *jdk);
}

static bool add_folder(Arena *arena, const Strings *javas, Jdks *jdks, Error *error) {
    vec_each (java, *javas) {
        Jdk jdk;
        if (!jdk_open(arena, *java, &jdk, error)) return false;
        add_once(arena, jdks, &jdk);
    }
    return true;
}

static bool add_one(Arena *arena, const char *spec, bool install, Jdks *jdks, Error *error) {
    Jdk jdk;
    Range only;
    if (!jdk_resolve(arena, spec, &jdk, error)) {
        Jdks offered = {0};
        if (!install || !version_parse(spec, true, &only.first)) return false;
        only.last = only.first;
        if (!add_installable(arena, &only, &offered, error)) return false;
        if (!offered.count)
            return fail(
                error,
                "JDK %s is neither on this machine nor on conda-forge. Give --jdk its folder.",
                spec);
        jdks_sort(&offered);
        jdk = vec_last(offered);
    }
    add_once(arena, jdks, &jdk);
    return true;
}

bool jdks_gather(Arena *arena, const Strings *specs, bool install, Jdks *jdks, Error *error) {
    *jdks = (Jdks){0};
    vec_each (spec, *specs) {
        Range range;
        Strings javas = file_exists(path_join(arena, *spec, "bin/java"))
                            ? (Strings){0}
                            : path_glob(arena, *spec, "*/bin/java");
        if (parse_range(arena, *spec, &range)) {
            if (!add_range(arena, *spec, &range, install, jdks, error)) return false;
        } else if (!(javas.count ? add_folder(arena, &javas, jdks, error)
                                 : add_one(arena, *spec, install, jdks, error))) {
            return false;
        }
    }
    jdks_sort(jdks);
    return true;
}

// It is installed under another name first, so that half a JDK is never found later.
bool jdk_install(Arena *arena, Jdk *jdk, Error *error) {
    if (jdk->java) return true;
    const char *version = jdk->home, *cache = jdk_cache_folder(arena);
    if (!cache)
        return fail(error, "there is no home folder to install JDK %s in. Set XDG_CACHE_HOME.",
                    version);
    const char *home = path_join(arena, cache, version),
               *partial = arena_format(arena, "%s/.%s-%d", cache, version, (int)getpid());
    const char *words[] = {"-y", "--no-deps", "-p", partial,
                           arena_format(arena, "openjdk==%s", version)};
    interrupt_defer();
    bool installed =
        file_exists(path_join(arena, home, "bin/java")) ||
        (folder_make(cache, error) &&
         run_conda(arena, arena_format(arena, "installing JDK %s", version), "create",
                   &(Strings){words, COUNT_OF(words)}, NULL, error) &&
         (rename(partial, home) == 0 ||
          fail(error, "%s: cannot install there: %s. Remove that folder.", home, strerror(errno))));
    remove_tree(partial);
    interrupt_allow();
    Jdk opened;
    if (!installed || !jdk_open(arena, home, &opened, error)) return false;
    *jdk = opened;
    return true;
}
