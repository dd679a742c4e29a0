// Build files are searched for a few telling words, not parsed: the result is a start, and is meant
// to be read and edited.
#include "difftool/init/starter.h"

#include "difftool/init/licence.h"
#include "difftool/init/modules.h"
#include "difftool/init/test_suite.h"
#include "difftool/jdk/jdk.h"
#include "difftool/os/files.h"
#include "difftool/os/process.h"

#include <strings.h>

enum { MAX_SOURCE_CASES = 200, MAX_PACKAGES = 8, FIRST_WITHOUT_PROCESSORS = 23 };

typedef struct {
    Arena *arena;
    Project project;
    const StarterOptions *options;
    Starter *starter;
} Finder;

static bool has_case(const Starter *starter, const char *name) {
    vec_each (one, starter->cases) {
        if (strcasecmp(one->name, name) == 0) return true;
    }
    return false;
}

static StarterCase *add_case(Finder *finder, const char *name, const char *key, const char *value) {
    Arena *arena = finder->arena;
    StarterCase one = {name, key, value, .methods = finder->options->methods};
    for (int number = 2; has_case(finder->starter, one.name); number++)
        one.name = arena_format(arena, "%s-%d", name, number);
    strings_append(arena, &one.jvm_args, &finder->options->jvm_args);
    vec_push(arena, finder->starter->cases, one);
    return &vec_last(finder->starter->cases);
}

// `classpath` starts in the module.
static void add_benchmarks(Finder *finder, const char *module, const char *classpath) {
    Arena *arena = finder->arena;
    Strings entries = strings_split(arena, classpath, ":");
    vec_each (entry, entries) *entry = path_join(arena, module, *entry);
    const char *name = same(module, ".") ? "benchmarks" : path_name(module);
    StarterCase *one = add_case(finder, name, "jmh", strings_join(arena, &entries, ":"));
    one->include = finder->options->include;
    if (finder->options->release == OLDEST_RELEASE) return;
    Strings flags = modules_flags(&finder->project, module);
    vec_each (flag, flags) strings_add_once(arena, &one->jvm_args, *flag);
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

// Every pattern of a command must match, so a class gets only that of its own package.
static void add_test_classes(Finder *finder, const char *maven) {
    Arena *arena = finder->arena;
    Strings patterns = test_suite_patterns(&finder->project);
    TestClasses classes = test_suite_classes(&finder->project);
    vec_each (test, classes) {
        Strings own = finder->options->methods;
        vec_each (pattern, patterns) {
            if (!own.count && (patterns.count == 1 || wildcard_match(*pattern, test->name)))
                own = (Strings){pattern, 1};
        }
        if (!own.count) continue;
        StarterCase *one = add_case(finder, test->name, "command", NULL);
        one->command = test_suite_maven_command(arena, maven, test);
        one->methods = own;
    }
}

static void add_tests(Finder *finder, Strings command) {
    Arena *arena = finder->arena;
    Strings patterns = test_suite_patterns(&finder->project);
    StarterCase *suite = add_case(finder, "tests", "command", NULL);
    suite->command = command;
    if (!suite->methods.count) {
        suite->methods = (Strings){patterns.items, MIN_OF(patterns.count, MAX_PACKAGES)};
        if (patterns.count > MAX_PACKAGES)
            vec_push(arena, finder->starter->notes,
                     arena_format(arena,
                                  "The suite's `methods` has only the first %d of %d packages.",
                                  MAX_PACKAGES, patterns.count));
    }
}

// From JDK 23 on, javac runs no annotation processor that it merely finds on the class path. The
// build then succeeds, and has no benchmarks in it.
static bool needs_processing(const Finder *finder, const char *pom) {
    if (finder->options->release < FIRST_WITHOUT_PROCESSORS) return false;
    const char *poms[] = {pom, project_pom(&finder->project, "pom.xml")};
    bool has_processor = false;
    for (int i = 0; i < COUNT_OF(poms); i++) {
        const char *paths = strstr(poms[i], "<annotationProcessorPaths");
        if (paths && strstr(paths, "jmh-generator-annprocess")) return false;
        if (strstr(poms[i], "<proc>full") || strstr(poms[i], "proc:full")) return false;
        has_processor |= strstr(poms[i], "jmh-generator-annprocess") != NULL;
    }
    return has_processor;
}

// Returns whether the root's build reaches the module.
static bool is_in_reactor(const Finder *finder, const char *module) {
    Arena *arena = finder->arena;
    if (same(module, ".")) return true;
    for (const char *parent = path_folder(arena, module);; parent = path_folder(arena, parent)) {
        const char *pom = project_pom(&finder->project, path_join(arena, parent, "pom.xml"));
        const char *below = same(parent, ".") ? module : module + strlen(parent) + 1;
        if (strstr(pom, arena_format(arena, "<module>%s<", below)))
            return is_in_reactor(finder, parent);
        if (same(parent, ".")) return false;
    }
}

static void add_maven(Finder *finder) {
    Arena *arena = finder->arena;
    Starter *starter = finder->starter;
    const char *maven = strings_contain(&finder->project.files, "mvnw") ? "./mvnw" : "mvn";
    Strings modules = {0}, outsiders = {0};
    bool needs_dependencies = false, needs_processor = false, forks_tests = true;
    vec_each (file, finder->project.files) {
        if (!same(path_name(*file), "pom.xml")) continue;
        const char *module = path_folder(arena, *file), *pom = project_pom(&finder->project, *file);
        if (strstr(pom, "<forkCount>0")) forks_tests = false;
        int benchmarks = project_count_benchmarks(&finder->project, module);
        if (!benchmarks) continue;
        starter->benchmarks += benchmarks;
        const char *jar = shaded_jar(arena, pom);
        needs_dependencies |= !jar;
        needs_processor |= needs_processing(finder, pom);
        vec_push(arena, *(is_in_reactor(finder, module) ? &modules : &outsiders), module);
        add_benchmarks(finder, module,
                       jar ? jar : "target/classes:target/test-classes:target/dependency/*");
    }
    starter->found =
        starter->cases.count ? "a Maven project with JMH benchmarks" : "a Maven project's tests";
    starter->spares_maven = forks_tests && !starter->cases.count && !finder->options->jmh;
    if (!starter->cases.count) {
        add_tests(finder, test_suite_maven_command(arena, maven, NULL));
        if (finder->options->splits_tests) add_test_classes(finder, maven);
    }

    Text build = text_new(arena);
    // The property is known from version 3.13 of Maven's compiler plugin on. Any version can start
    // javac as a process, which reads the variable.
    if (needs_processor) text_add(&build, "JDK_JAVAC_OPTIONS=-proc:full ");
    text_format(&build, "%s -q package -DskipTests", maven);
    if (needs_dependencies) text_add(&build, " dependency:copy-dependencies");
    if (needs_processor) text_add(&build, " -Dmaven.compiler.fork -Dmaven.compiler.proc=full");
    // Modules that the benchmarks do not depend on would only slow each `check --against`.
    if (modules.count && !outsiders.count && !strings_contain(&modules, "."))
        text_format(&build, " -pl %s -am", shell_quoted(arena, strings_join(arena, &modules, ",")));
    starter->build = build.data;

    if (needs_processor)
        vec_push(arena, starter->notes,
                 "From JDK 23 on, javac runs JMH's annotation processor only when told to, so "
                 "`build` tells it. Run `mvn clean` once, if the project was built without that.");
    vec_each (module, outsiders)
        vec_push(arena, starter->notes,
                 arena_format(arena,
                              "%s is no <module> of pom.xml, so `build` does not build it. Add "
                              "the command that does.",
                              *module));
}

static void add_gradle(Finder *finder) {
    Arena *arena = finder->arena;
    Starter *starter = finder->starter;
    const char *gradle =
        strings_contain(&finder->project.files, "gradlew") ? "./gradlew" : "gradle";
    vec_each (file, finder->project.files) {
        if (!is_one_of(path_name(*file), "build.gradle build.gradle.kts")) continue;
        const char *module = path_folder(arena, *file);
        int benchmarks = project_count_benchmarks(&finder->project, module);
        if (!benchmarks) continue;
        // The plugin may be applied from elsewhere, and src/jmh is its own source set.
        const char *script = project_text(&finder->project, *file);
        bool has_plugin = strstr(script, "me.champeau") || strstr(script, "plugins.jmh") ||
                          file_is_folder(path_join(arena, module, "src/jmh"));
        if (has_plugin) {
            starter->benchmarks += benchmarks;
            add_benchmarks(finder, module, "build/libs/*-jmh.jar");
        } else if (!finder->options->jmh) {
            vec_push(arena, starter->notes,
                     arena_format(arena,
                                  "%s has benchmarks, but no JMH plugin that makes a jar of them. "
                                  "To gate them, give their jar or class path with --jmh.",
                                  *file));
        }
    }
    if (starter->cases.count) {
        starter->found = "a Gradle project with JMH benchmarks";
        starter->build = arena_format(arena, "%s -q jmhJar", gradle);
        return;
    }
    starter->found = "a Gradle project's tests";
    starter->build = arena_format(arena, "%s -q testClasses", gradle);
    // Gradle skips tests that are up to date, and then there would be no code to capture. Two such
    // runs in one folder would delete each other's results, so its suite stays one case.
    const char *options = "-q --no-daemon --no-build-cache cleanTest test";
    add_tests(finder, strings_split(arena, arena_format(arena, "%s %s", gradle, options), " "));
}

static void add_sources(Finder *finder) {
    Arena *arena = finder->arena;
    Starter *starter = finder->starter;
    int found = 0;
    vec_each (file, finder->project.files) {
        if (!ends_with(*file, ".java")) continue;
        if (!strstr(project_text(&finder->project, *file), "void main")) continue;
        if (++found > MAX_SOURCE_CASES) continue;
        const char *name = path_name(*file);
        add_case(finder, arena_slice(arena, name, name + strlen(name) - strlen(".java")), "source",
                 *file);
    }
    starter->found = arena_format(arena, "%d Java file%s with a main method", found, plural(found));
    if (found > MAX_SOURCE_CASES)
        vec_push(arena, starter->notes,
                 arena_format(arena, "Only the first %d are cases.", MAX_SOURCE_CASES));
    if (found) return;
    starter->found = "an example case, since no Java was found here; edit it first";
    starter->is_example = true;
    add_case(finder, "example", "source", "src/Example.java");
}

Starter starter_for(Arena *arena, const StarterOptions *options) {
    Starter starter = {0};
    Finder finder = {arena, project_here(arena), options, &starter};
    bool is_gradle = false;
    vec_each (file, finder.project.files)
        is_gradle |= is_one_of(*file, "build.gradle* settings.gradle*");
    if (strings_contain(&finder.project.files, "pom.xml")) {
        add_maven(&finder);
    } else if (is_gradle) {
        add_gradle(&finder);
    } else if (!options->jmh) {
        add_sources(&finder);
    }
    if (options->jmh) {
        starter.cases.count = 0;
        starter.found = arena_format(arena, "the JMH benchmarks of %s", options->jmh);
        add_benchmarks(&finder, ".", options->jmh);
        if (starter.build)
            vec_push(arena, starter.notes, "See that `build` makes those, for `check --against`.");
    }
    licence_add_headers(&finder.project, &starter);
    return starter;
}
