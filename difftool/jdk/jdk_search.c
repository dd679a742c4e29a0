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
    const char *cache = environment_value("XDG_CACHE_HOME") ? environment_value("XDG_CACHE_HOME")
                                                            : in_home(arena, "~/.cache");
    return cache ? path_join(arena, cache, "jitgate-jdks") : NULL;
}

static void consider_java(Search *search, const char *java, const char *found_by) {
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

static void consider_all(Search *search, const Strings *folders, const char *program,
                         const char *found_by) {
    vec_each (folder, *folders)
        consider_java(search, path_join(search->arena, *folder, program), found_by);
}

static void consider_listed(Search *search, const char *list, const char *separators,
                            const char *program, const char *found_by) {
    Strings folders = strings_split(search->arena, list ? list : "", separators);
    consider_all(search, &folders, program, found_by);
}

static void consider_below(Search *search, const char *folder, const char *pattern,
                           const char *found_by) {
    Strings homes = folder ? path_glob(search->arena, folder, pattern) : (Strings){0};
    consider_all(search, &homes, "bin/java", found_by);
}

Jdks jdk_search(Arena *arena) {
    Search search = {.arena = arena};
    consider_listed(&search, environment_value("JAVA_HOME"), "", "bin/java", "JAVA_HOME");
    consider_listed(&search, environment_value("PATH"), ":", "java", "PATH");
    for (int i = 0; i < COUNT_OF(places); i++) {
        const char *moved = places[i].variable ? environment_value(places[i].variable) : NULL;
        consider_below(&search, moved ? moved : in_home(arena, places[i].folder), places[i].pattern,
                       places[i].name);
    }
    consider_below(&search, jdk_cache_folder(arena), "*", "jitgate");
    const char *registry = in_home(arena, "~/.conda/environments.txt");
    Text environments;
    Error ignored;
    if (registry && file_read(arena, registry, &environments, &ignored))
        consider_listed(&search, environments.data, "\r\n", "bin/java", "conda");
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

// The JDK that the user has selected wins if it fits. After it: a full JDK, then the newest.
static bool is_preferred(const Jdk *jdk, const Jdk *best) {
    if (!best) return true;
    if ((jdk->javac != NULL) != (best->javac != NULL)) return jdk->javac;
    return !same(best->found_by, "JAVA_HOME") && version_compare(&jdk->version, &best->version) > 0;
}

static bool resolve_version(Arena *arena, const char *spec, const Version *wanted, Jdk *jdk,
                            Error *error) {
    Jdks jdks = jdk_search(arena);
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
    return fail(error, "no JDK %s was found (there %s). Install it, or give --jdk its folder.",
                spec,
                found.count ? arena_format(arena, "are %s", strings_join(arena, &found, ", "))
                            : "are none");
}

bool jdk_resolve(Arena *arena, const char *spec, Jdk *jdk, Error *error) {
    if (!spec) return resolve_default(arena, jdk, error);
    Version wanted;
    if (version_parse(spec, true, &wanted) && !file_exists(path_join(arena, spec, "bin/java")))
        return resolve_version(arena, spec, &wanted, jdk, error);
    return jdk_open(arena, spec, jdk, error);
}
