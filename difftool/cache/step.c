#include "difftool/cache/step.h"

#include "difftool/cache/trace.h"
#include "difftool/os/files.h"
#include "difftool/workload/launch.h"

#include <inttypes.h>

// What the JVM, its launcher and javac read. The program's own variables are in its footprint.
#define JVM_VARIABLES                                                                              \
    "JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS CLASSPATH LANG LC_ALL "    \
    "LC_CTYPE TZ LD_PRELOAD LD_LIBRARY_PATH"

// Without "." and empty names. Links and ".." stay, since where they lead can change.
static const char *tidied(Arena *arena, const char *path) {
    Text tidy = text_new(arena);
    Strings names = strings_split(arena, path, "/");
    vec_each (name, names) {
        if (!same(*name, ".")) text_format(&tidy, "/%s", *name);
    }
    return tidy.length ? tidy.data : "/";
}

static void add_anchor(Step *step, const char *name, const char *folder) {
    Arena *arena = step->arena;
    const char *real = path_real(arena, folder);
    if (real) vec_push(arena, step->anchors, (Anchor){name, real});
    vec_push(arena, step->anchors, (Anchor){name, tidied(arena, path_absolute(arena, folder))});
}

const char *step_portable(const Step *step, const char *path) {
    path = tidied(step->arena, path_absolute(step->arena, path));
    vec_each (anchor, step->anchors) {
        const char *rest = after_prefix(path, anchor->path);
        if (rest && (!*rest || *rest == '/'))
            return arena_format(step->arena, "%s%s", anchor->name, rest);
    }
    return path;
}

const char *step_resolve(const Step *step, const char *portable) {
    vec_each (anchor, step->anchors) {
        const char *rest = after_prefix(portable, anchor->name);
        if (rest) return arena_format(step->arena, "%s%s", anchor->path, rest);
    }
    return portable;
}

static const char *top_of_checkout(const Step *step) {
    const char *root = step->workload->root;
    vec_each (top, step->cache->checkouts) {
        if (path_within(step->arena, *top, root)) return *top;
    }
    const char *top = repository_root(step->arena, root);
    return top ? top : root;
}

// The JDK's classes are in the footprint, since the JVM opens them. The dynamic linker is not
// traced.
static void describe_jdk(const Step *step, Text *key) {
    const Jdk *jdk = step->jdk;
    Survey *survey = &step->cache->survey;
    text_format(key, "%s %016" PRIx64 "\n", version_name(step->arena, &jdk->version),
                survey_file(survey, jdk->java));
    static const char *const places[] = {"release", "lib/server/libjvm.so",
                                         "lib/*/server/libjvm.so", "jre/lib/*/server/libjvm.so"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        Strings files = path_glob(step->arena, jdk->home, places[i]);
        vec_each (file, files) text_format(key, "%016" PRIx64 "\n", survey_file(survey, *file));
    }
}

// jitgate itself chooses among the files that fit a '*'.
static void describe_class_path(const Step *step, const char *classpath, Text *key) {
    Arena *arena = step->arena;
    Strings entries = {0};
    if (classpath)
        entries = strings_split(arena, workload_classpath(arena, step->workload, classpath), ":");
    vec_each (entry, entries) text_format(key, "%s:", step_portable(step, *entry));
    text_add_char(key, '\n');
}

static void describe_words(const Strings *words, Text *key) {
    text_add_words(key, words);
    text_add_char(key, '\n');
}

// Neither the case's name nor its time limit has a say in the code.
static void describe_workload(const Step *step, Text *key) {
    Arena *arena = step->arena;
    const Workload *workload = step->workload;
    Command command = workload_command(arena, workload);
    const char *folder = path_real(arena, command.folder);
    text_format(key, "%s\n", step_portable(step, folder ? folder : command.folder));
    describe_class_path(step, workload->path, key);
    describe_class_path(step, workload->classpath, key);

    Strings settings = {0};
    const Case holder = {.workload = *workload};
    for (const CaseKey *own = workload->kind->keys; own->name; own++) {
        // Once a benchmark is chosen, it does not matter which others are.
        if (workload->benchmark && is_one_of(own->name, "include exclude only")) continue;
        add_arguments(arena, &settings, own->name, case_key_value(arena, own, &holder));
    }
    vec_push(arena, settings, workload->benchmark ? workload->benchmark : "");
    vec_push(arena, settings, workload->upgraded ? "libraries are chosen" : "");
    Strings variables = strings_split(arena, JVM_VARIABLES, " ");
    vec_each (name, variables) {
        const char *value = command_variable(&command, *name);
        vec_push(arena, settings, value ? value : "");
    }
    Text literal = text_new(arena);
    const Strings *lists[] = {&settings,          &workload->arguments, &workload->command,
                              &workload->methods, &workload->jvm_args,  &workload->environment};
    for (int i = 0; i < COUNT_OF(lists); i++) describe_words(lists[i], &literal);
    text_add_bytes(key, literal.data, (size_t)literal.length);

    // Settings that spell out where this checkout is would not lead into another one.
    vec_each (anchor, step->anchors) {
        if (memmem(literal.data, (size_t)literal.length, anchor->path, strlen(anchor->path)))
            text_format(key, "%s=%s\n", anchor->name, anchor->path);
    }
}

static bool describe_inputs(const Step *step, Text *key) {
    Arena *arena = step->arena;
    const Workload *workload = step->workload;
    vec_each (pattern, workload->inputs) {
        Strings paths = path_glob(arena, **pattern == '/' ? "" : workload->root, *pattern);
        if (!paths.count) {
            cache_add_note(step->cache,
                           "no file matches '%s' in `inputs`, so its case is never reused; correct "
                           "the pattern",
                           *pattern);
            return false;
        }
        vec_each (path, paths) {
            Strings files = folder_files(arena, *path, ".git " SHELF_FOLDER);
            if (!file_is_folder(*path)) vec_push(arena, files, path_absolute(arena, *path));
            vec_each (name, files) {
                const char *file = path_join(arena, *path, *name);
                text_format(key, "%s %016" PRIx64 "\n", step_portable(step, file),
                            survey_file(&step->cache->survey, file));
            }
        }
    }
    return true;
}

bool step_begin(Arena *arena, Cache *cache, const char *name, const Workload *workload,
                const Jdk *jdk, const char *classes, Step *step) {
    if (!cache || workload->is_never_reused) return false;
    if (!trace_is_possible(arena, jdk)) {
        cache_add_note(cache, "nothing is reused, since this build of jitgate cannot tell which "
                              "files a workload reads; that takes Linux");
        return false;
    }
    *step = (Step){arena, cache, workload, jdk};
    if (classes) add_anchor(step, "{classes}", classes);
    add_anchor(step, "{jdk}", jdk->home);
    add_anchor(step, "{top}", top_of_checkout(step));

    Text key = text_new(arena);
    text_format(&key, "%s\n%s", name, cache->machine);
    describe_jdk(step, &key);
    describe_workload(step, &key);
    if (!describe_inputs(step, &key)) return false;
    step->key = hash_bytes(key.data, (size_t)key.length, 0);
    return true;
}
