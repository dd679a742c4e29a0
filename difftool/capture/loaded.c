// Notes where the JVM found each class of the snapshot's code. The class path would not do: a test
// runner hides it behind a jar's manifest, and a class loader can find classes anywhere.
//
//     com.acme.Codec source: file:/app/lib/codec.jar          in a file of its own, from JDK 9
//     [Loaded com.acme.Codec from file:/app/lib/codec.jar]    in the compile log of JDK 8
#include "difftool/capture/steps.h"

#include "difftool/capture/class_path.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"
#include "normalizer/read/lines.h"
#include "normalizer/read/tag.h"

static bool has_foreign_classes(const Launch *launch) {
    const Workload *workload = &launch->program->workload;
    return workload->kind->needs_build || workload->classpath;
}

void launch_log_loaded_classes(Launch *launch) {
    if (!has_foreign_classes(launch) && !launch->program->workload.tracing.count) return;
    const char *flag = "-XX:+TraceClassLoading";
    if (jdk_release(launch->jdk) > OLDEST_RELEASE)
        flag = arena_format(launch->arena,
                            "-Xlog:class+load:file=\"%s/classes-%%p.txt\":none:filecount=0",
                            launch->scratch);
    vec_push(launch->arena, launch->flags, flag);
}

// "jar:file:/my%20app.jar!/BOOT-INF/classes!/" is in "/my app.jar". NULL for what is in no file.
static const char *file_of_url(Arena *arena, const char *url) {
    if (*url == '/') return path_real(arena, url);
    if (!is_one_of(url, "file:/* jar:file:/* jar:nested:/*")) return NULL;
    Text path = text_new(arena);
    for (const char *at = strchr(url, '/'); *at; at++) {
        if (starts_with(url, "jar:") && (starts_with(at, "!/") || starts_with(at, "/!"))) break;
        bool is_escape = *at == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        text_add_char(&path, (char)(is_escape ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : *at));
        if (is_escape) at += 2;
    }
    return path_real(arena, path.data);
}

LoadedClass loaded_class_at(Arena *arena, const char *name, const char *place) {
    if (!place) return (LoadedClass){name};
    const char *file =
        file_is_folder(place) ? path_join(arena, place, class_file_name(arena, name)) : place;
    return file_exists(file) ? (LoadedClass){name, place, file_time(file)} : (LoadedClass){name};
}

typedef struct {
    const char *name, *url;
} Load;

typedef VEC(Load) LoadList;

static LoadList read_loads(const Launch *launch, const char *log) {
    LoadList loads = {0};
    Arena *arena = launch->arena;
    bool is_in_log = jdk_release(launch->jdk) == OLDEST_RELEASE;
    const char *own_file =
        arena_format(arena, "%s/classes-%d.txt", launch->scratch, log_process_id(log));
    const char *before = is_in_log ? "[Loaded " : "", *between = is_in_log ? " from " : " source: ";
    Lines lines;
    Error ignored;
    if (!lines_open(&lines, arena, is_in_log ? log : own_file, &ignored)) return loads;
    for (char *line; (line = lines_next(&lines));) {
        char *end = starts_with(line, before) ? strstr(line, between) : NULL;
        if (!end) continue;
        char *url = end + strlen(between);
        if (is_in_log && ends_with(url, "]")) url[strlen(url) - 1] = 0;
        if (is_in_log) tag_unescape(url);
        vec_push(arena, loads,
                 (Load){arena_slice(arena, line + strlen(before), end), arena_string(arena, url)});
    }
    lines_close(&lines, &ignored);
    return loads;
}

Strings launch_loaded_classes(const Launch *launch, const char *log) {
    Strings names = {0};
    LoadList loads = read_loads(launch, log);
    vec_each (load, loads) vec_push(launch->arena, names, load->name);
    return names;
}

static void note_places(const Launch *launch, const char *log, const Map *wanted) {
    Arena *arena = launch->arena;
    LoadList loads = read_loads(launch, log);
    vec_each (load, loads) {
        LoadedClass *known = map_get(wanted, load->name);
        if (!known) continue;
        LoadedClass found = loaded_class_at(arena, known->name, file_of_url(arena, load->url));
        if (found.place) *known = found;
    }
}

void snapshot_note_loaded_classes(const Launch *launch, const Strings *logs, Snapshot *snapshot) {
    if (!has_foreign_classes(launch)) return;
    Arena *arena = launch->arena;
    Strings methods = {0};
    vec_each (entry, snapshot->entries) {
        vec_push(arena, methods, entry->body->name);
        vec_each (decision, entry->body->decisions) {
            if (decision->kind == DECISION_INLINED) vec_push(arena, methods, decision->subject);
        }
    }
    Map wanted = {0};
    VEC(LoadedClass *) in_order = {0};
    vec_each (method, methods) {
        const char *name = name_class_part(arena, *method);
        if (method_is_glue(*method) || map_get(&wanted, name)) continue;
        vec_push(arena, in_order, arena_copy(arena, &(LoadedClass){name}, sizeof(LoadedClass)));
        map_put(arena, &wanted, name, vec_last(in_order));
    }

    vec_each (log, *logs) note_places(launch, *log, &wanted);
    const char *compiled = launch->program->scratch;
    vec_each (loaded, in_order) {
        const char *place = (*loaded)->place;
        if (place && !(compiled && path_within(arena, compiled, place)))
            vec_push(arena, snapshot->classes, **loaded);
    }
}
