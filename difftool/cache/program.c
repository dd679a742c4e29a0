// The steps that come before a capture, each of which starts a JVM: listing benchmarks, and javac.
// They are worth tracing only if there is a folder to keep them in.
#include "difftool/cache/footprint.h"

#include "difftool/os/files.h"

#define COMPILED "classes/"

static bool begin(Arena *arena, Cache *cache, const char *name, const Workload *workload,
                  const Jdk *jdk, Step *step) {
    return cache && cache->shelf.folder &&
           step_begin(arena, cache, name, workload, jdk, NULL, step);
}

// Each case is the end of its name, its benchmark, its parameters, and an empty word.
static Strings words_of_cases(Arena *arena, const Case *whole, const Cases *cases) {
    Strings words = {0};
    vec_each (one, *cases) {
        const char *part = one->name + (whole->name ? strlen(whole->name) + 1 : 0);
        add_arguments(arena, &words, part, one->workload.benchmark);
        strings_append(arena, &words, &one->workload.parameters);
        vec_push(arena, words, "");
    }
    return words;
}

static Cases cases_of_words(Arena *arena, const Case *whole, const Strings *words) {
    Cases cases = {0};
    for (int i = 0; i + 2 < words->count; i++) {
        Case one = *whole;
        one.name = words->items[i++];
        if (whole->name) one.name = arena_format(arena, "%s/%s", whole->name, one.name);
        one.workload.benchmark = words->items[i++];
        one.workload.parameters = (Strings){0};
        for (; i < words->count && *words->items[i]; i++)
            vec_push(arena, one.workload.parameters, words->items[i]);
        vec_push(arena, cases, one);
    }
    return cases;
}

bool cache_expand(Arena *arena, Cache *cache, const Case *whole, const Jdk *jdk, Cases *cases,
                  Error *error) {
    Step step;
    if (!whole->workload.kind->expand || !begin(arena, cache, "list", &whole->workload, jdk, &step))
        return case_expand(arena, whole, jdk, cases, error);
    Parcel *parcel = footprint_find(&step, NULL, NULL);
    Strings words = parcel ? parcel_words(arena, parcel, "cases") : (Strings){0};
    if (!words.count) {
        Case traced = *whole;
        Trace trace = trace_begin(arena, jdk, &traced.workload);
        Cases listed = {0};
        Accesses accesses = {0};
        bool is_listed = case_expand(arena, &traced, jdk, &listed, error);
        bool is_traced = trace_end(arena, &trace, &accesses);
        if (!is_listed) return false;
        words = words_of_cases(arena, whole, &listed);
        Footprint footprint = {0};
        bool is_known =
            is_traced && footprint_add_accesses(&step, &accesses, trace.start, &footprint);
        parcel = is_known ? footprint_parcel(&step, &footprint) : NULL;
        if (parcel) parcel_add_words(arena, parcel, "cases", &words);
        if (parcel) footprint_keep(cache, parcel);
    }
    Cases expanded = cases_of_words(arena, whole, &words);
    vec_each (one, expanded) vec_push(arena, *cases, *one);
    return true;
}

// Of a source and its class, javac takes the newer, and no footprint has the times of files.
static bool has_source_and_class(const Step *step, const Accesses *accesses) {
    Arena *arena = step->arena;
    Map in_folders = {0};
    ClassPath jars = {0};
    vec_each (access, *accesses) {
        const char *path = access->path;
        if (ends_with(path, ".class") && file_exists(path))
            map_put(arena, &in_folders, path_name(path), &in_folders);
        bool is_jar = access->kind == ACCESS_READ && ends_with(path, ".jar") &&
                      !starts_with(step_portable(step, path), "{jdk}");
        const ClassPathEntry *jar = is_jar ? survey_entry(&step->cache->survey, path) : NULL;
        if (jar) vec_push(arena, jars, jar);
    }
    vec_each (access, *accesses) {
        if (!ends_with(access->path, ".java") || !file_exists(access->path)) continue;
        int stem = (int)(strlen(access->path) - strlen(".java"));
        const char *file = arena_format(arena, "%.*s.class", stem, access->path);
        if (map_get(&in_folders, path_name(file))) return true;
        // Its package may be any number of its folders.
        while ((file = after_marker(file, "/"))) {
            if (class_path_find(&jars, file)) return true;
        }
    }
    return false;
}

// javac asks about every file in each folder that it lists, and uses a few.
static void narrow_to_javac(Accesses *accesses) {
    int kept = 0;
    vec_each (access, *accesses) {
        bool is_folder = file_is_folder(access->path);
        bool is_probe = access->kind == ACCESS_PROBE;
        if (is_folder && !is_probe) access->kind = ACCESS_LIST_SOURCES;
        if (access->kind != ACCESS_PROBE || !file_exists(access->path))
            accesses->items[kept++] = *access;
    }
    accesses->count = kept;
}

// javac opens the jars in the class path's order, lists them, and reads the classes that it needs.
static Footprint narrow_jars(Arena *arena, const Footprint *footprint, const Program *program) {
    if (!program->compiled_against.count) return *footprint;
    Footprint narrow = {0};
    vec_each (input, *footprint) {
        if (**input != INPUT_JAR || starts_with(*input + 1, "{jdk}")) {
            vec_push(arena, narrow, *input);
            continue;
        }
        footprint_add(arena, &narrow, INPUT_ENTRY, *input + 1);
        footprint_add(arena, &narrow, INPUT_CLASS_NAMES, *input + 1);
    }
    vec_each (file, program->compiled_against) footprint_add(arena, &narrow, INPUT_CLASS, *file);
    return narrow;
}

static bool add_compiled(Arena *arena, const Program *program, Parcel *parcel) {
    Strings files = folder_files(arena, program->scratch, "");
    vec_each (file, files) {
        Text bytes;
        if (!file_read(arena, path_join(arena, program->scratch, *file), &bytes, &(Error){0}))
            return false;
        parcel_add(arena, parcel, arena_format(arena, COMPILED "%s", *file), bytes);
    }
    return true;
}

// NULL if that fails. The message would be buried in what a traced javac prints.
static Program *compile(const Step *step) {
    Arena *arena = step->arena;
    Workload traced = *step->workload;
    Trace trace = trace_begin(arena, step->jdk, &traced);
    Program *program = program_prepare(arena, &traced, step->jdk, &(Error){0});
    Accesses accesses = {0};
    if (program) trace.output = program->scratch;
    bool is_traced = trace_end(arena, &trace, &accesses);
    if (!program) return NULL;
    program->workload.tracing = (Strings){0};

    if (step->workload->classpath && has_source_and_class(step, &accesses)) return program;
    narrow_to_javac(&accesses);
    Footprint footprint = {0};
    if (!is_traced || !footprint_add_accesses(step, &accesses, trace.start, &footprint))
        return program;
    footprint = narrow_jars(arena, &footprint, program);
    Parcel *parcel = footprint_parcel(step, &footprint);
    if (parcel && add_compiled(arena, program, parcel)) footprint_keep(step->cache, parcel);
    return program;
}

// Returns a scratch folder with the parcel's classes, or NULL.
static const char *unpack_compiled(Arena *arena, const Parcel *parcel) {
    Error ignored;
    const char *folder = scratch_make(arena, &ignored);
    bool is_whole = folder;
    vec_each (part, parcel->parts) {
        const char *file = after_prefix(part->name, COMPILED);
        if (!file || !is_whole) continue;
        const char *path = arena_format(arena, "%s/%s", folder, file);
        is_whole =
            !strstr(file, "..") && folder_make(path_folder(arena, path), &ignored) &&
            file_create(path, part->contents.data, (size_t)part->contents.length, false, &ignored);
    }
    if (!is_whole) scratch_remove(folder);
    return is_whole ? folder : NULL;
}

Program *cache_prepare(Arena *arena, Cache *cache, const Workload *workload, const Jdk *jdk,
                       Error *error) {
    Step step;
    if (!workload->kind->prepare || !begin(arena, cache, "compile", workload, jdk, &step))
        return program_prepare(arena, workload, jdk, error);
    const Parcel *parcel = footprint_find(&step, NULL, NULL);
    const char *classes = parcel ? unpack_compiled(arena, parcel) : NULL;
    Program *program = classes ? program_adopt(arena, workload, jdk, classes, error) : NULL;
    if (!program) program = compile(&step);
    return program ? program : program_prepare(arena, workload, jdk, error);
}
