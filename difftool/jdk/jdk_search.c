// Finds the JDKs on the machine, and picks the one that --jdk or its absence stands for.
#include "difftool/jdk/jdk.h"

#include "difftool/os/files.h"

// A manager's folder is where its variable says, or else at `folder`; "~/" is the home folder.
static const struct {
    const char *name, *variable, *folder, *pattern;
} places[] = {
    {"system", NULL, "/usr/lib/jvm", "*"},
    {"system", NULL, "/usr/lib64/jvm", "*"},
    {"system", NULL, "/usr/java", "*"},
    {"system", NULL, "/opt/java", "*"},
    {"system", NULL, "/opt", "*jdk*"},
    {"system", NULL, "/Library/Java/JavaVirtualMachines", "*/Contents/Home"},
    {"system", NULL, "~/Library/Java/JavaVirtualMachines", "*/Contents/Home"},
    {"SDKMAN", "SDKMAN_DIR", "~/.sdkman", "candidates/java/*"},
    {"asdf", "ASDF_DATA_DIR", "~/.asdf", "installs/java/*"},
    {"mise", "MISE_DATA_DIR", "~/.local/share/mise", "installs/java/*"},
    {"Gradle", "GRADLE_USER_HOME", "~/.gradle", "jdks/*"},
    {"Gradle", "GRADLE_USER_HOME", "~/.gradle", "jdks/*/*"},
    {"IntelliJ", NULL, "~/.jdks", "*"},
    {"GitHub Actions", "RUNNER_TOOL_CACHE", NULL, "Java_*/*/*"},
    {"conda", "CONDA_PREFIX", NULL, "."},
    {"conda", "MAMBA_ROOT_PREFIX", "~/micromamba", "envs/*"},
    {"conda", NULL, "~/", "*conda*/envs/*"},
    {"conda", NULL, "~/", "*forge*/envs/*"},
    {"conda", NULL, "~/.conda", "envs/*"},
    {"conda", NULL, "~/.local/share/mamba", "envs/*"},
    {"conda", NULL, "/opt/conda", "envs/*"},
};

typedef struct {
    Arena *arena;
    Jdks jdks;
    Strings tried; // real paths of java executables
} Search;

static const char *in_home(Arena *arena, const char *folder) {
    if (!folder || *folder != '~') return folder;
    const char *home = environment_value("HOME");
    return home ? arena_format(arena, "%s%s", home, folder + 1) : NULL;
}

const char *jdk_cache_folder(Arena *arena) {
    const char *cache = environment_value("XDG_CACHE_HOME");
    if (!cache) cache = in_home(arena, "~/.cache");
    return cache ? path_join(arena, cache, "jitgate-jdks") : NULL;
}

// One JDK is often reached by several links, and counts as found by the first.
static void consider(Search *search, const char *folder, const char *program,
                     const char *found_by) {
    const char *java = path_join(search->arena, folder, program);
    const char *real = file_is_program(java) ? path_real(search->arena, java) : NULL;
    if (!real || strings_contain(&search->tried, real)) return;
    vec_push(search->arena, search->tried, real);
    Jdk jdk;
    Error ignored;
    if (!jdk_open(search->arena, java, &jdk, &ignored)) return;
    vec_each (known, search->jdks) {
        if (same(known->home, jdk.home)) return;
    }
    jdk.found_by = found_by;
    vec_push(search->arena, search->jdks, jdk);
}

static void consider_below(Search *search, const char *folder, const char *pattern,
                           const char *found_by) {
    if (!folder) return;
    Strings homes = path_glob(search->arena, folder, pattern);
    vec_each (home, homes) consider(search, *home, "bin/java", found_by);
}

Jdks jdk_search(Arena *arena) {
    Search search = {.arena = arena};
    const char *java_home = environment_value("JAVA_HOME"), *path = environment_value("PATH");
    if (java_home) consider(&search, java_home, "bin/java", "JAVA_HOME");
    Strings folders = strings_split(arena, path ? path : "", ":");
    vec_each (folder, folders) consider(&search, *folder, "java", "PATH");
    for (int i = 0; i < COUNT_OF(places); i++) {
        const char *moved = places[i].variable ? environment_value(places[i].variable) : NULL;
        consider_below(&search, moved ? moved : in_home(arena, places[i].folder), places[i].pattern,
                       places[i].name);
    }
    consider_below(&search, jdk_cache_folder(arena), "*", "jitgate");
    // conda lists there the environments that were made anywhere else.
    const char *registry = in_home(arena, "~/.conda/environments.txt");
    Text environments;
    Error ignored;
    if (!registry || !file_read(arena, registry, &environments, &ignored)) return search.jdks;
    folders = strings_split(arena, environments.data, "\r\n");
    vec_each (folder, folders) consider(&search, *folder, "bin/java", "conda");
    return search.jdks;
}

static bool resolve_default(Arena *arena, Jdk *jdk, Error *error) {
    const char *home = environment_value("JAVA_HOME");
    const char *path = home ? home : path_find_program(arena, "java", environment_value("PATH"));
    if (!path)
        return fail(error, "no JDK was found: JAVA_HOME is not set, and there is no java on PATH. "
                           "Install one, or choose one with --jdk.");
    if (!jdk_open(arena, path, jdk, error))
        return fail(error, "%s: %s", home ? "JAVA_HOME" : "PATH", error->message);
    jdk->is_default = true;
    return true;
}

// A full JDK beats a runtime. After that, the one that the user has selected, and then the newest.
static bool is_preferred(const Jdk *jdk, const Jdk *best) {
    if (!best) return true;
    if ((jdk->javac != NULL) != (best->javac != NULL)) return jdk->javac;
    return !same(best->found_by, "JAVA_HOME") && version_compare(&jdk->version, &best->version) > 0;
}

static bool resolve_version(Arena *arena, const char *spec, const Version *wanted, Jdk *jdk,
                            Error *error) {
    Jdks jdks = jdk_search(arena);
    if (*wanted->early) jdks_tell_apart(arena, &jdks);
    const Jdk *best = NULL;
    vec_each (candidate, jdks) {
        if (version_matches(wanted, &candidate->version) && is_preferred(candidate, best))
            best = candidate;
    }
    if (best) {
        *jdk = *best;
        return true;
    }
    jdks_sort(&jdks);
    Strings found = {0};
    vec_each (other, jdks) strings_add_once(arena, &found, version_name(arena, &other->version));
    const char *others = found.count ? strings_join(arena, &found, ", ") : "none";
    return fail(error, "no JDK %s was found (there are %s). Install it, or give --jdk its folder.",
                spec, others);
}

bool jdk_resolve(Arena *arena, const char *spec, Jdk *jdk, Error *error) {
    if (!spec) return resolve_default(arena, jdk, error);
    Version wanted;
    // A JDK in a folder called "21" is meant as a path.
    if (version_parse(spec, true, &wanted) && !file_exists(path_join(arena, spec, "bin/java")))
        return resolve_version(arena, spec, &wanted, jdk, error);
    return jdk_open(arena, spec, jdk, error);
}
