#include "difftool/init/test_suite.h"

#include "difftool/jdk/command_line.h"
#include "difftool/os/files.h"

Strings test_suite_patterns(const Project *project) {
    Arena *arena = project->arena;
    Strings packages = {0};
    vec_each (file, project->files) {
        const char *source = after_marker(*file, "src/main/");
        if (!source || !is_one_of(source, "java/* kotlin/* scala/*")) continue;
        const char *path = after_marker(source, "/");
        if (starts_with(path, "module-info")) continue;
        // "com/acme/Codec.java" gives "com.acme.*", and "Codec.java" gives "Codec::*".
        char *pattern = strchr(path, '/')
                            ? arena_format(arena, "%s.*", path_folder(arena, path))
                            : arena_format(arena, "%.*s::*", (int)strcspn(path, "."), path);
        for (char *slash = pattern; (slash = strchr(slash, '/'));) *slash = '.';
        vec_push(arena, packages, pattern);
    }
    // In this order a package comes straight before those inside it, which its pattern covers.
    strings_sort(&packages);
    Strings outermost = {0};
    vec_each (package, packages) {
        if (outermost.count && wildcard_match(vec_last(outermost), *package)) continue;
        vec_push(arena, outermost, *package);
    }
    return outermost;
}

static int compare_sizes(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    long long difference = file_size(b) - file_size(a);
    return difference ? (difference > 0) - (difference < 0) : strcmp(a, b);
}

TestClasses test_suite_classes(const Project *project) {
    Arena *arena = project->arena;
    Strings files = {0};
    vec_each (file, project->files) {
        const char *source = after_marker(*file, "src/test/"), *name = path_name(*file);
        if (!source || !is_one_of(source, "java/* kotlin/*")) continue;
        const char *stem = arena_slice(arena, name, name + strcspn(name, "."));
        if (!starts_with(stem, "Test") && !ends_with(stem, "Test") && !ends_with(stem, "Tests"))
            continue;
        const char *text = project_text(project, *file);
        bool has_tests = strstr(text, "@Test") || strstr(text, "junit") || strstr(text, "testng");
        if (!has_tests) continue;
        if (!strstr(text, arena_format(arena, "abstract class %s", stem)))
            vec_push(arena, files, *file);
    }
    vec_sort(files, compare_sizes);
    TestClasses classes = {0};
    vec_each (file, files) {
        const char *set = strstr(*file, "src/test/");
        const char *path = after_marker(set + strlen("src/test/"), "/");
        char *name = arena_slice(arena, path, path + strcspn(path, "."));
        for (char *slash = name; (slash = strchr(slash, '/'));) *slash = '.';
        const char *module = set == *file ? "." : arena_slice(arena, *file, set - 1);
        vec_push(arena, classes, (TestClass){name, module});
    }
    return classes;
}

Strings test_suite_maven_command(Arena *arena, const char *maven, const TestClass *only) {
    Strings command = {0};
    // Coverage would put a store on every branch, and a parent pom may switch it on.
    add_arguments(arena, &command, maven, "-q", "test", "-Djacoco.skip=true");
    if (!only) return command;
    // Cases run side by side, and Surefire deletes its temporary folder from under the others.
    add_arguments(arena, &command, arena_format(arena, "-Dtest=%s", only->name),
                  arena_format(arena, "-DtempDir=surefire-%s", only->name));
    if (!same(only->module, "."))
        add_arguments(arena, &command, "-pl", only->module, "-am",
                      "-Dsurefire.failIfNoSpecifiedTests=false");
    return command;
}
