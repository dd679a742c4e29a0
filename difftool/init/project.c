#include "difftool/init/project.h"

#include "difftool/os/files.h"
#include "difftool/text/utf8.h"

// "build" and "out" are also the names of packages, so they count only outside src/.
static bool is_built(const char *file) {
    const char *sources = starts_with(file, "src/") ? file : strstr(file, "/src/");
    for (const char *at = file; at && (!sources || at < sources); at = after_marker(at, "/")) {
        if (is_one_of(at, "target/* build/* out/*")) return true;
    }
    return false;
}

Project project_here(Arena *arena) {
    Project project = {arena};
    Strings files = folder_files(arena, ".", ".* node_modules baselines");
    vec_each (file, files) {
        if (!is_built(*file)) vec_push(arena, project.files, *file);
    }
    return project;
}

const char *project_text(const Project *project, const char *file) {
    Text text;
    if (file_is_special(file) || !file_read(project->arena, file, &text, &(Error){0})) return "";
    return utf8_repaired(project->arena, text.data);
}

const char *project_pom(const Project *project, const char *file) {
    Text pom = text_new(project->arena);
    for (const char *at = project_text(project, file); at; at = after_marker(at, "-->")) {
        const char *comment = strstr(at, "<!--");
        text_add_bytes(&pom, at, comment ? (size_t)(comment - at) : strlen(at));
        if (!comment) break;
        at = comment;
    }
    return pom.data;
}

Strings project_sources(const Project *project, const char *module) {
    const char *folder = path_join(project->arena, module, "src/");
    Strings sources = {0};
    vec_each (file, project->files) {
        bool is_code = ends_with(*file, ".java") || ends_with(*file, ".kt") ||
                       ends_with(*file, ".scala") || ends_with(*file, ".groovy");
        if (is_code && starts_with(*file, folder)) vec_push(project->arena, sources, *file);
    }
    return sources;
}

int project_count_benchmarks(const Project *project, const char *module) {
    int count = 0;
    Strings sources = project_sources(project, module);
    vec_each (file, sources) {
        Arena scratch = {0};
        const char *text = project_text(&(Project){&scratch}, *file);
        Strings lines = strings_split(&scratch, text, "\r\n");
        vec_each (line, lines) {
            const char *rest = after_marker(*line, "@Benchmark");
            bool is_comment = strchr("/*", *skip_blanks(*line)) != NULL;
            count += rest && !is_letter(*rest) && !is_comment; // not @BenchmarkMode
        }
        arena_free(&scratch);
    }
    return count;
}
