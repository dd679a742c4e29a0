#include "difftool/jdk/jdk.h"

#include "difftool/jdk/command_line.h"
#include "difftool/os/files.h"
#include "difftool/os/process.h"

enum { VERSION_TIMEOUT_SECONDS = 60 };

bool version_parse(const char *text, bool whole, Version *version) {
    *version = (Version){0};
    const char *at = starts_with(text, "1.") ? text + 2 : text;
    while (version->count < VERSION_PARTS && is_digit(*at)) {
        at = scan_int(at, &version->parts[version->count++]);
        if (!at) return false;
        if (*at == 'u' && version->count == 1) version->count++; // "8u472" has no interim number
        bool has_more = *at && strchr("._u", *at) && is_digit(at[1]);
        if (!has_more) return !whole || !*at;
        at++;
    }
    return version->count && !whole;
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

static bool check_is_hotspot(const Jdk *jdk, const char *description, Error *error) {
    if (!strcasestr(description, "OpenJ9")) return true;
    return fail(error,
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
    add_arguments(arena, &command.arguments, jdk->java, "-XshowSettings:properties", "-version");
    vec_push(arena, command.environment, "JAVA_TOOL_OPTIONS=-XX:-UsePerfData");
    const char *output = NULL;
    if (!process_run(arena, &command, &output, error)) return false;
    const char *home = property(arena, output, " java.home = ");
    const char *version = property(arena, output, " java.version = ");
    const char *name = property(arena, output, " java.vm.name = ");
    if (!home || !version || !version_parse(version, false, &jdk->version))
        return fail(error,
                    "%s does not say which Java version it is. Give --jdk the folder of a JDK.",
                    jdk->java);
    jdk->home = home;
    jdk->is_arm = same(property(arena, output, " os.arch = "), "aarch64");
    return check_is_hotspot(jdk, name ? name : "", error);
}

// JDK 8 keeps its runtime in jre/, with a java of its own.
static const char *outside_jre(Arena *arena, const char *home) {
    const char *parent = path_folder(arena, home);
    if (!same(path_name(home), "jre")) return home;
    return file_is_program(path_join(arena, parent, "bin/java")) ? parent : home;
}

// Fills in the version and the processor.
static bool identify(Arena *arena, Jdk *jdk, Error *error) {
    Text release;
    Error ignored;
    if (!file_read(arena, path_join(arena, jdk->home, "release"), &release, &ignored))
        return ask_java(arena, jdk, error);
    const char *version = after_marker(release.data, "JAVA_VERSION=\"");
    if (!version || !version_parse(version, false, &jdk->version))
        return ask_java(arena, jdk, error);
    jdk->is_arm = strstr(release.data, "OS_ARCH=\"aarch64\"");
    return check_is_hotspot(jdk, release.data, error);
}

bool jdk_open(Arena *arena, const char *path, Jdk *jdk, Error *error) {
    const char *java = file_is_folder(path) ? path_join(arena, path, "bin/java") : path;
    *jdk = (Jdk){.java = file_is_program(java) ? path_real(arena, java) : NULL};
    if (!jdk->java)
        return fail(error,
                    "%s is not a JDK: %s. Give a folder that has bin/java, a java executable, or a "
                    "version from `jitgate jdks`.",
                    path, file_exists(path) ? "it has no bin/java" : "there is no such path");
    // A shim may be a link to its manager, which acts on the name that it was called by.
    if (!same(path_name(jdk->java), "java") && !file_is_folder(path))
        jdk->java = path_absolute(arena, path);
    jdk->home = outside_jre(arena, path_folder(arena, path_folder(arena, jdk->java)));
    if (!identify(arena, jdk, error)) return false;
    if (jdk_release(jdk) < OLDEST_RELEASE)
        return fail(error,
                    "%s is JDK %d, and jitgate needs %d or later. Choose another with --jdk.", path,
                    jdk_release(jdk), OLDEST_RELEASE);
    // A JVM that was asked has named its real home, which a shim's path does not show.
    jdk->home = outside_jre(arena, jdk->home);
    jdk->java = path_join(arena, jdk->home, "bin/java");
    const char *javac = path_join(arena, jdk->home, "bin/javac");
    jdk->javac = file_is_program(javac) ? javac : NULL;
    return true;
}
