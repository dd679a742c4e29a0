#include "difftool/cache/loads.h"

#include "difftool/capture/class_path.h"
#include "difftool/capture/steps.h"
#include "difftool/os/files.h"
#include "normalizer/names.h"
#include "normalizer/read/tag.h"

// The JDK's methods that load a class whose name may be made up at run time.
#define FINDS_CLASSES                                                                              \
    "forName(* loadClass(* findClass(* findSystemClass(* getBundle(* getBeanInfo(* readObject()* " \
    "resolveConstantDesc(*"
// What a program catches in order to do without a class. The JVM does not log one that failed.
#define LOAD_FAILURES                                                                              \
    "java.lang.LinkageError java.lang.NoClassDefFoundError "                                       \
    "java.lang.UnsupportedClassVersionError "                                                      \
    "java.lang.ClassFormatError java.lang.IncompatibleClassChangeError "                           \
    "java.util.ServiceConfigurationError"

void loads_note_run(const Launch *launch, Loads *loads) {
    Arena *arena = launch->arena;
    Strings logs = launch_logs(launch);
    LogHeading heading = logs.count == 1 ? log_heading(arena, logs.items[0]) : (LogHeading){0};
    Strings classes = {0};
    if (logs.count == 1) classes = launch_loaded_classes(launch, logs.items[0]);
    // The program's own -Xlog can switch that log off.
    loads->is_unknown |= !heading.build || !heading.classpath || !classes.count;
    if (loads->is_unknown) return;
    char *classpath = arena_string(arena, heading.classpath);
    tag_unescape(classpath);
    loads->build = heading.build;
    loads->classpath = classpath;
    strings_append(arena, &loads->classes, &classes);
}

// What the loaded classes show of how the program finds things.
typedef struct {
    const Step *step;
    ClassPath class_path;
    Map archives; // those that are open, by path
    Map counted;  // the class files that are in the footprint
    Map loaded;   // of those, the ones that the JVM loaded
    Footprint *footprint;
    bool finds_classes, reads_classes, reads_environment;
    Strings variables; // the literals that name a passing one
} Reader;

static void count_class(Reader *reader, const char *file) {
    Arena *arena = reader->step->arena;
    if (map_tally(arena, &reader->counted, file) == 1)
        footprint_add(arena, reader->footprint, INPUT_CLASS, file);
}

static bool read_class(Arena *arena, Reader *reader, const ClassPathEntry *home, const char *file,
                       ClassFile *class_file) {
    Archive *archive = map_get(&reader->archives, home->path);
    if (!archive) {
        archive = NEW(reader->step->arena, Archive);
        if (!archive_open(home->path, archive)) return false;
        map_put(reader->step->arena, &reader->archives, home->path, archive);
    }
    Text bytes;
    if (!archive_read(arena, archive, file, &bytes)) return false;
    return classfile_parse(arena, (const uint8_t *)bytes.data, (size_t)bytes.length, class_file);
}

static void note_habits(Arena *scratch, Reader *reader, const ClassFile *class_file) {
    Arena *arena = reader->step->arena;
    bool finds_classes = false, survives_failure = false;
    vec_each (member, class_file->references) {
        finds_classes |= is_one_of(*member, FINDS_CLASSES);
        reader->reads_environment |= is_one_of(*member, "getenv(* environment()*");
    }
    vec_each (name, class_file->classes) survives_failure |= is_one_of(*name, LOAD_FAILURES);
    reader->finds_classes |= finds_classes || survives_failure;
    reader->reads_classes |= finds_classes && survives_failure;

    vec_each (string, class_file->strings) {
        // As ASM, a scanner for annotations, or a class loader of the program's own has them.
        reader->reads_classes |= ends_with(*string, ".class") || ends_with(*string, ".jar") ||
                                 same(*string, "java.class.path");
        if (variable_is_passing(*string))
            vec_push(arena, reader->variables, arena_string(arena, *string));
        const char *file = finds_classes ? class_file_name(scratch, *string) : NULL;
        if (file && class_path_find(&reader->class_path, file)) count_class(reader, file);
    }
    // A program that does without a class does something else once that is there, or is mended.
    vec_each (name, class_file->classes) {
        const char *file = class_file_name(scratch, *name);
        if (class_is_of_jdk(*name)) continue;
        if (survives_failure || !class_path_find(&reader->class_path, file))
            count_class(reader, file);
    }
}

static bool add_class(Reader *reader, const char *name) {
    Arena scratch = {0};
    const char *file = class_file_name(&scratch, name);
    const ClassPathEntry *home = class_path_find(&reader->class_path, file);
    bool is_read = true;
    if (!home) {
        // A class loader of the program's own may have made it out of any other, to do anything.
        bool is_unseen = !class_is_of_jdk(name) && !strstr(name, "$Proxy");
        reader->reads_classes |= is_unseen;
        reader->reads_environment |= is_unseen;
    } else if (!class_counts_as_resource(file) &&
               map_tally(reader->step->arena, &reader->loaded, file) == 1) {
        count_class(reader, file);
        ClassFile class_file;
        is_read = read_class(&scratch, reader, home, file, &class_file);
        if (is_read) note_habits(&scratch, reader, &class_file);
    }
    arena_free(&scratch);
    return is_read;
}

// The entry that an access is to or into, with `file` set to the rest of its path; or NULL.
static const ClassPathEntry *entry_of(const Reader *reader, const Strings *spellings,
                                      const char *path, const char **file) {
    vec_each (spelling, *spellings) {
        const char *rest = *spelling ? after_prefix(path, *spelling) : NULL;
        if (!rest || (*rest && *rest != '/')) continue;
        *file = rest + (*rest == '/');
        return reader->class_path.items[(spelling - spellings->items) / 2];
    }
    return NULL;
}

// Whether the footprint has a folder's file already. A harness looks for its own classes there too.
static bool is_covered_file(const Reader *reader, const char *file) {
    if (!ends_with(file, ".class")) return is_jmh_list(file);
    return map_get(&reader->counted, file) || class_counts_as_resource(file);
}

// A jar as a whole must not count, and a folder's classes need not twice. Returns false if the
// trace has nothing of the class path, and so has missed something, or if that changed meanwhile.
static bool drop_accesses(const Reader *reader, double start, Accesses *accesses) {
    const Step *step = reader->step;
    Arena *arena = step->arena;
    Strings spellings = {0}; // two for each entry
    vec_each (entry, reader->class_path) {
        const char *real = path_real(arena, (*entry)->path);
        vec_push(arena, spellings, step_portable(step, (*entry)->path));
        vec_push(arena, spellings, real ? step_portable(step, real) : NULL);
    }
    bool has_seen_any = false;
    int kept = 0;
    vec_each (access, *accesses) {
        const char *file = NULL;
        const ClassPathEntry *entry =
            entry_of(reader, &spellings, step_portable(step, access->path), &file);
        bool is_covered = false;
        if (entry && *file) is_covered = is_covered_file(reader, file);
        if (entry && !*file) is_covered = entry->is_jar || access->kind == ACCESS_PROBE;
        if (!is_covered) {
            accesses->items[kept++] = *access;
        } else if (access->kind == ACCESS_READ && file_exists(access->path)) {
            has_seen_any = true;
            if (file_change_time(access->path) >= MIN_OF(start, entry->surveyed)) return false;
        }
    }
    accesses->count = kept;
    return has_seen_any || !reader->loaded.count;
}

bool loads_add_to_footprint(const Step *step, const Loads *loads, double start, Accesses *accesses,
                            Footprint *footprint) {
    if (loads->is_unknown) return false;
    Arena *arena = step->arena;
    const char *folder = workload_command(arena, step->workload).folder;
    // An empty entry stands for the working folder.
    const char *ended = arena_format(arena, "%s:", loads->classpath);
    for (const char *at = ended, *end; *loads->classpath && (end = strchr(at, ':')); at = end + 1) {
        const char *path = path_join(arena, folder, at == end ? "." : arena_slice(arena, at, end));
        footprint_add(arena, footprint, INPUT_ENTRY, step_portable(step, path));
    }
    const ClassPath *class_path = footprint_class_path(step, footprint);
    if (!class_path) return false;

    Reader reader = {step, *class_path, .footprint = footprint};
    bool is_known = true;
    vec_each (name, loads->classes) {
        if (!name_is_hidden(*name) && !strchr(*name, '/')) is_known &= add_class(&reader, *name);
    }
    size_t position = 0;
    for (Archive *jar; (jar = map_next(&reader.archives, &position));) archive_close(jar);

    if (reader.finds_classes) footprint_add(arena, footprint, INPUT_CLASS_NAMES, "");
    if (reader.reads_classes) footprint_add(arena, footprint, INPUT_CLASS_BYTES, "");
    if (reader.reads_environment) footprint_add(arena, footprint, INPUT_ENVIRONMENT, "");
    vec_each (name, reader.variables) {
        if (reader.reads_environment) footprint_add(arena, footprint, INPUT_VARIABLE, *name);
    }
    return is_known && drop_accesses(&reader, start, accesses);
}
