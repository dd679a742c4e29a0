#include "difftool/jdk/jdk.h"

#include "difftool/os/files.h"
#include "difftool/os/process.h"

enum { VERSION_TIMEOUT_SECONDS = 60 };

bool version_parse(const char *text, bool whole, Version *version) {
    *version = (Version){0};
    const char *at = starts_with(text, "1.") ? text + 2 : text;
    while (version->count < VERSION_PARTS && is_digit(*at) &&
           (at = scan_int(at, &version->parts[version->count++]))) {
        if (*at == 'u' && version->count == 1) version->count++;
        if (!*at || !strchr("._u", *at) || !is_digit(at[1])) return !whole || !*at;
        at++;
    }
    return at && version->count && !whole;
}

int version_compare(const Version *a, const Version *b) {
    for (int i = 0; i < VERSION_PARTS; i++) {
        if (a->parts[i] != b->parts[i]) return a->parts[i] < b->parts[i] ? -1 : 1;
    }
    return 0;
}

bool version_matches(const Version *prefix, const Version *version) {
    return memcmp(prefix->parts, version->parts, (size_t)prefix->count * sizeof(int)) == 0;
}

const char *version_name(Arena *arena, const Version *version) {
    const int *parts = version->parts;
    const char *name = arena_format(arena, "%d.%d.%d", parts[0], parts[1], parts[2]);
    return parts[3] ? arena_format(arena, "%s.%d", name, parts[3]) : name;
}

static int compare_jdks(const void *left, const void *right) {
    const Jdk *a = left, *b = right;
    int order = version_compare(&a->version, &b->version);
    return order ? order : strcmp(a->home, b->home);
}

void jdks_sort(Jdks *jdks) { vec_sort(*jdks, compare_jdks); }

static bool refuse_openj9(const Jdk *jdk, const char *description, Error *error) {
    return !strcasestr(description, "OpenJ9") ||
           fail(error,
                "%s is OpenJ9, and jitgate reads only HotSpot's code. Choose another JDK with "
                "--jdk.",
                jdk->java);
}

static const char *property(Arena *arena, const char *output, const char *name) {
    const char *value = after_marker(output, name);
    return value ? trimmed(arena, value, value + strcspn(value, "\n")) : NULL;
}

// For a JDK with no release file, and for a version manager's shim, which only leads to one.
static bool ask_java(Arena *arena, Jdk *jdk, Error *error) {
    Command command = {.purpose = arena_format(arena, "`%s -version`", jdk->java),
                       .timeout_seconds = VERSION_TIMEOUT_SECONDS};
    vec_push(arena, command.arguments, jdk->java);
    vec_push(arena, command.arguments, "-XshowSettings:properties");
    vec_push(arena, command.arguments, "-version");
    vec_push(arena, command.environment, "JAVA_TOOL_OPTIONS=-XX:-UsePerfData");
    const char *output = NULL;
    if (!process_run(arena, &command, &output, error)) return false;
    const char *home = property(arena, output, " java.home = "),
               *version = property(arena, output, " java.version = "),
               *name = property(arena, output, " java.vm.name = ");
    if (!home || !version || !version_parse(version, false, &jdk->version))
        return fail(error,
                    "%s does not say which Java version it is. Give --jdk the folder of a JDK.",
                    jdk->java);
    jdk->home = home;
    jdk->is_arm = same(property(arena, output, " os.arch = "), "aarch64");
    return refuse_openj9(jdk, name ? name : "", error);
}

// JDK 8 keeps its runtime in jre/, with a java of its own.
static const char *outside_jre(Arena *arena, const char *home) {
    const char *parent = path_folder(arena, home);
    return same(path_name(home), "jre") && file_is_program(path_join(arena, parent, "bin/java"))
               ? parent
               : home;
}

static const char *java_in(Arena *arena, const char *path) {
    if (!file_is_folder(path)) return file_is_program(path) ? path_real(arena, path) : NULL;
    const char *java = path_join(arena, path, "bin/java");
    return file_is_program(java) ? path_real(arena, java) : NULL;
}

bool jdk_open(Arena *arena, const char *path, Jdk *jdk, Error *error) {
    *jdk = (Jdk){.java = java_in(arena, path)};
    if (!jdk->java)
        return fail(error,
                    "%s is not a JDK: %s. Give a folder that has bin/java, a java executable, or a "
                    "version from `jitgate jdks`.",
                    path, file_exists(path) ? "it has no bin/java" : "there is no such path");
    // A shim may be a link to its manager, which acts on the name that it was called by.
    if (!same(path_name(jdk->java), "java") && !file_is_folder(path))
        jdk->java = path_absolute(arena, path);
    jdk->home = outside_jre(arena, path_folder(arena, path_folder(arena, jdk->java)));
    Text release;
    Error ignored;
    const char *version =
        file_read(arena, path_join(arena, jdk->home, "release"), &release, &ignored)
            ? after_marker(release.data, "JAVA_VERSION=\"")
            : NULL;
    jdk->is_arm = version && strstr(release.data, "OS_ARCH=\"aarch64\"");
    if (!(version && version_parse(version, false, &jdk->version)
              ? refuse_openj9(jdk, release.data, error)
              : ask_java(arena, jdk, error)))
        return false;
    if (jdk_release(jdk) < OLDEST_RELEASE)
        return fail(error,
                    "%s is JDK %d, and jitgate needs %d or later. Choose another with --jdk.", path,
                    jdk_release(jdk), OLDEST_RELEASE);
    jdk->home = outside_jre(arena, jdk->home);
    jdk->java = path_join(arena, jdk->home, "bin/java");
    const char *javac = path_join(arena, jdk->home, "bin/javac");
    jdk->javac = file_is_program(javac) ? javac : NULL;
    return true;
}
