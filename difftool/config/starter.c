// Build files are searched for a few telling words, not parsed: the result is a start, and is meant
// to be read and edited.
#include "difftool/config/starter.h"

#include "difftool/os/files.h"
#include "difftool/store/directive.h"

enum { MAX_SOURCE_CASES = 200, MAX_PACKAGES = 8 };

typedef struct {
    Arena *arena;
    const char *folder;
    Strings files;   // relative to the folder
    Strings methods; // the patterns that each case gets
    Text cases;      // the YAML so far
    Strings names;   // of those cases
} Project;

static const char *contents_of(const Project *project, const char *file) {
    Text text;
    Error ignored;
    const char *path = path_join(project->arena, project->folder, file);
    return file_read(project->arena, path, &text, &ignored) ? text.data : "";
}

// A snapshot's quoted word is also a YAML double-quoted string.
static const char *yaml_quoted(Arena *arena, const char *value) {
    Text text = text_new(arena);
    directive_add_word(&text, value);
    const char *word = text.data + 1;
    bool is_plain = is_letter(*word) && !strpbrk(word, ":,[]{}*");
    return is_plain || *word == '"' ? word : arena_format(arena, "\"%s\"", word);
}

static void add_case(Project *project, const char *name, const char *key, const char *value) {
    Arena *arena = project->arena;
    const char *unique = name;
    for (int number = 2; strings_contain(&project->names, unique); number++)
        unique = arena_format(arena, "%s-%d", name, number);
    vec_push(arena, project->names, unique);
    text_format(&project->cases, "  - name: %s\n    %s: %s\n", yaml_quoted(arena, unique), key,
                value);
    Strings quoted = {0};
    vec_each (pattern, project->methods) vec_push(arena, quoted, yaml_quoted(arena, *pattern));
    if (quoted.count)
        text_format(&project->cases, "    methods: [%s]\n", strings_join(arena, &quoted, ", "));
}

static void add_benchmarks(Project *project, const char *build_file, const char *classpath) {
    const char *module = path_folder(project->arena, build_file);
    Strings entries = strings_split(project->arena, classpath, ":");
    vec_each (entry, entries) *entry = path_join(project->arena, module, *entry);
    add_case(project, same(module, ".") ? "benchmarks" : path_name(module), "jmh",
             yaml_quoted(project->arena, strings_join(project->arena, &entries, ":")));
}

static const char *element(Arena *arena, const char *xml, const char *name) {
    const char *start = after_marker(xml, arena_format(arena, "<%s>", name));
    return start ? trimmed(arena, start, start + strcspn(start, "<")) : NULL;
}

// The name of a shaded jar, as JMH's archetype sets it: <finalName>${uberjar.name}</finalName>.
static const char *shaded_jar(Arena *arena, const char *pom) {
    const char *plugin = strstr(pom, "maven-shade-plugin");
    if (!plugin) return NULL;
    const char *name = element(arena, plugin, "finalName");
    if (!name) name = element(arena, pom, "finalName");
    if (name && starts_with(name, "${") && ends_with(name, "}"))
        name = element(arena, pom, arena_slice(arena, name + 2, name + strlen(name) - 1));
    return name && !strchr(name, '$') ? arena_format(arena, "target/%s.jar", name) : NULL;
}

static bool has_benchmarks(const Project *project, const char *build_file) {
    const char *sources =
        path_join(project->arena, path_folder(project->arena, build_file), "src/");
    vec_each (file, project->files) {
        if (starts_with(*file, sources) && strstr(contents_of(project, *file), "@Benchmark"))
            return true;
    }
    return false;
}

// With no benchmarks, the tests are the workload, and the project's own packages are what to gate.
static void add_tests(Project *project, const char *command) {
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
        if (outermost.count < MAX_PACKAGES) vec_push(arena, outermost, *package);
    }
    if (!project->methods.count) project->methods = outermost;
    add_case(project, "tests", "command", command);
}

static void add_maven(Project *project, Starter *starter) {
    const char *maven = strings_contain(&project->files, "mvnw") ? "./mvnw" : "mvn";
    bool needs_dependencies = false;
    vec_each (file, project->files) {
        if (!same(path_name(*file), "pom.xml") || !has_benchmarks(project, *file)) continue;
        const char *jar = shaded_jar(project->arena, contents_of(project, *file));
        needs_dependencies |= !jar;
        add_benchmarks(project, *file,
                       jar ? jar : "target/classes:target/test-classes:target/dependency/*");
    }
    starter->found =
        project->names.count ? "a Maven project with JMH benchmarks" : "a Maven project's tests";
    starter->build = arena_format(project->arena, "%s -q package -DskipTests%s", maven,
                                  needs_dependencies ? " dependency:copy-dependencies" : "");
    if (!project->names.count)
        add_tests(project, arena_format(project->arena, "[%s, -q, test]", maven));
}

static void add_gradle(Project *project, Starter *starter) {
    const char *gradle = strings_contain(&project->files, "gradlew") ? "./gradlew" : "gradle";
    vec_each (file, project->files) {
        if (!is_one_of(path_name(*file), "build.gradle build.gradle.kts")) continue;
        const char *script = contents_of(project, *file);
        bool has_plugin = strstr(script, "me.champeau") || strstr(script, "plugins.jmh");
        if (has_plugin && has_benchmarks(project, *file))
            add_benchmarks(project, *file, "build/libs/*-jmh.jar");
    }
    if (project->names.count) {
        starter->found = "a Gradle project with JMH benchmarks";
        starter->build = arena_format(project->arena, "%s -q jmhJar", gradle);
        return;
    }
    starter->found = "a Gradle project's tests";
    starter->build = arena_format(project->arena, "%s -q testClasses", gradle);
    // Gradle skips tests that are up to date, and then there would be no code to capture.
    const char *options = "-q, --no-daemon, --no-build-cache, cleanTest, test";
    add_tests(project, arena_format(project->arena, "[%s, %s]", gradle, options));
}

static void add_sources(Project *project, Starter *starter) {
    Arena *arena = project->arena;
    vec_each (file, project->files) {
        if (project->names.count == MAX_SOURCE_CASES) break;
        if (!ends_with(*file, ".java") || !strstr(contents_of(project, *file), "void main"))
            continue;
        const char *name = path_name(*file);
        add_case(project, arena_slice(arena, name, name + strlen(name) - strlen(".java")), "source",
                 yaml_quoted(arena, *file));
    }
    starter->found = arena_format(arena, "%d Java file%s with a main method", project->names.count,
                                  plural(project->names.count));
    if (project->names.count) return;
    starter->found = "an example case, since no Java was found here; edit it first";
    add_case(project, "example", "source",
             "src/Example.java  # its main method calls the code some 20,000 times");
}

Starter starter_for(Arena *arena, const char *folder, const Strings *methods) {
    Project project = {arena, folder,
                       folder_files(arena, folder, ".* target build out node_modules baselines"),
                       .cases = text_new(arena)};
    Starter starter = {.text = text_new(arena)};
    strings_append(arena, &project.methods, methods);
    bool is_gradle = false;
    vec_each (file, project.files) is_gradle |= is_one_of(*file, "build.gradle* settings.gradle*");
    if (strings_contain(&project.files, "pom.xml")) {
        add_maven(&project, &starter);
    } else if (is_gradle) {
        add_gradle(&project, &starter);
    } else {
        add_sources(&project, &starter);
    }
    text_add(&starter.text, "# `jitgate record` writes baselines/ for these cases, and `jitgate "
                            "check` fails if their code gets worse.\n");
    if (starter.build)
        text_format(&starter.text, "build: %s  # builds another commit, for --against\n",
                    starter.build);
    text_add(&starter.text,
             "measure: true  # time both sides, where there are two programs to run\n");
    text_format(&starter.text, "cases:\n%s", project.cases.data);
    if (!project.methods.count)
        text_add(
            &starter.text,
            "    # methods: [\"com.acme.Codec::decode\"]  # to choose which methods are gated\n");
    return starter;
}
