#include "difftool/jdk/jdk.h"

#include "difftool/jdk/command_line.h"
#include "difftool/os/files.h"
#include "difftool/os/process.h"

enum { VERSION_TIMEOUT_SECONDS = 60 };

static int compare_numbers(int a, int b) { return (a > b) - (a < b); }

// Like strcmp(), except that "b9" comes before "b10".
static int compare_folders(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    while (*a || *b) {
        int order = 0;
        if (is_digit(*a) && is_digit(*b))
            order = compare_numbers((int)strspn(a, digits), (int)strspn(b, digits));
        if (!order) order = compare_numbers((uint8_t)*a++, (uint8_t)*b++);
        if (order) return order;
    }
    return 0;
}

static int compare_jdks(const void *left, const void *right) {
    const Jdk *a = left, *b = right;
    int order = version_compare(&a->version, &b->version);
    if (!order) order = compare_numbers(a->version.build, b->version.build);
    return order ? order : compare_folders(a->home, b->home);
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

// Only the runtime's version has the build: "26-ea+9-900", where the plain one is "26".
static void read_build(const char *runtime_version, Version *version) {
    Version full;
    if (!runtime_version || !version_parse(runtime_version, false, &full)) return;
    if (memcmp(full.parts, version->parts, sizeof full.parts) == 0) *version = full;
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
    read_build(property(arena, output, " java.runtime.version = "), &jdk->version);
    jdk->home = home;
    jdk->is_arm = same(property(arena, output, " os.arch = "), "aarch64");
    return check_is_hotspot(jdk, name ? name : "", error);
}

static bool has_same_numbers(const Jdk *a, const Jdk *b) {
    return memcmp(a->version.parts, b->version.parts, sizeof a->version.parts) == 0;
}

// Many release files name no build.
void jdks_tell_apart(Arena *arena, Jdks *jdks) {
    vec_each (jdk, *jdks) {
        bool has_twin = false;
        vec_each (other, *jdks) has_twin |= other != jdk && has_same_numbers(jdk, other);
        if (!has_twin || jdk->version.build || !jdk->java) continue;
        Jdk asked = *jdk;
        Error ignored; // it comes up again when the JDK is run
        if (ask_java(arena, &asked, &ignored) && has_same_numbers(jdk, &asked))
            jdk->version = asked.version;
    }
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
    read_build(after_marker(release.data, "JAVA_RUNTIME_VERSION=\""), &jdk->version);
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
