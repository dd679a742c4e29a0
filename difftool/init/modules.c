#include "difftool/init/modules.h"

#include "difftool/os/files.h"

// A flag and its value may be two XML elements, two strings in a list, or one word with '='.
static void add_flags_in(Arena *arena, const char *text, Strings *flags) {
    Strings words = strings_split(arena, text, " \t\r\n<>\"'=,;()[]");
    const char *opening = NULL; // the last --add-opens or --add-exports, until it has its package
    vec_each (word, words) {
        if (is_one_of(*word, "--add-opens --add-exports")) opening = *word;
        if (opening && is_one_of(*word, "java.* jdk.*") && strchr(*word, '/')) {
            strings_add_once(arena, flags,
                             arena_format(arena, "%s=%s=ALL-UNNAMED", opening, *word));
            opening = NULL;
        }
        // Of the JDK's modules, only those that are incubating are hidden from the class path.
        if (is_one_of(*word, "jdk.incubator.vector jdk.incubator.foreign jdk.incubator.concurrent"))
            strings_add_once(arena, flags, arena_format(arena, "--add-modules=%s", *word));
    }
    if (strings_contain(&words, "--enable-preview") || strstr(text, "nablePreview>true") ||
        strstr(text, "enable-preview>true"))
        strings_add_once(arena, flags, "--enable-preview");
}

Strings modules_flags(const Project *project, const char *module) {
    Arena *arena = project->arena;
    Strings flags = {0};
    vec_each (file, project->files) {
        const char *name = path_name(*file), *folder = path_folder(arena, *file);
        bool applies = same(folder, ".") || same(folder, module);
        if (same(name, "module-info.java") || (applies && starts_with(name, "build.gradle")))
            add_flags_in(arena, project_text(project, *file), &flags);
        if (applies && same(name, "pom.xml"))
            add_flags_in(arena, project_pom(project, *file), &flags);
    }
    return flags;
}
