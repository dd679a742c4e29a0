// A Java file with a main method, which is its own warm-up. jitgate compiles it, and so learns from
// the class files which methods exist, even those that never run.
#include "difftool/workload/launch.h"

#include "difftool/os/files.h"
#include "difftool/text/utf8.h"
#include "normalizer/names.h"

// The user's time limit is for the program; on a busy machine javac can outlast a short one.
enum { JAVAC_TIMEOUT_SECONDS = 1800 };

static const char *skip_blanks_and_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f");
        const char *end = starts_with(at, "/*") ? after_marker(at + 2, "*/") : NULL;
        if (starts_with(at, "//")) end = at + strcspn(at, "\n");
        if (!end) return at;
        at = end;
    }
}

// The folder that the file's package starts in, so that javac finds the classes beside it: "src"
// for src/com/acme/Codec.java. If the folders do not spell the package, the file's own.
static const char *source_root(Arena *arena, const char *path, const char *text) {
    const char *folder = path_folder(arena, path), *root = folder;
    const char *package = after_prefix(skip_blanks_and_comments(text), "package");
    if (!package) return folder;
    package = arena_slice(arena, package, package + strcspn(package, ";"));
    Strings names = strings_split(arena, package, ". \t\r\n");
    for (int i = names.count - 1; i >= 0; i--) {
        if (!same(path_name(root), names.items[i])) return folder;
        root = path_folder(arena, root);
    }
    return root;
}

// A file that is not UTF-8 is read as `java -Dfile.encoding=NAME File.java` would read it.
static const char *encoding_of(Arena *arena, const Workload *workload, const char *text) {
    if (workload->encoding || same(utf8_repaired(arena, text), text)) return workload->encoding;
    const char *encoding = NULL;
    vec_each (flag, workload->jvm_args) {
        const char *named = after_prefix(*flag, "-Dfile.encoding=");
        if (named) encoding = named;
    }
    return encoding;
}

// In any language and release, -verbose has "lib.jar(/com/acme/Codec.class)", or that with no
// slash.
static Strings classes_from_jars(Arena *arena, const char *output) {
    Strings files = {0}, lines = strings_split(arena, output, "\n");
    vec_each (line, lines) {
        const char *end = find_last(*line, ".class)"), *start = strrchr(*line, '(');
        if (!end || !start || start > end) continue;
        start += 1 + (start[1] == '/');
        vec_push(arena, files, arena_slice(arena, start, end + strlen(".class")));
    }
    return files;
}

static bool run_javac(Arena *arena, const Command *javac, const char *encoding, Program *program,
                      Error *error) {
    const char *output = NULL;
    if (process_run(arena, javac, &output, error)) {
        program->compiled_against = classes_from_jars(arena, output);
        return true;
    }
    // javac's messages are in the user's language, but they all name the encoding.
    if (!strstr(output, encoding) && !strstr(output, "unmappable")) return false;
    return fail(error,
                "%s\n  If the sources are not in %s, name theirs with --encoding (`encoding:` in "
                "jitgate.yml), such as ISO-8859-1, or convert them with iconv.",
                error->message, encoding);
}

static bool compile(Arena *arena, Program *program, const Jdk *jdk, const char *path,
                    Error *error) {
    Workload *workload = &program->workload;
    Text source;
    if (!file_read(arena, path, &source, error)) return false;
    if (!jdk->javac)
        return fail(error,
                    "%s: it cannot be compiled, because %s has no javac. Install the full JDK, or "
                    "choose one with --jdk.",
                    path, jdk->home);
    workload->encoding = encoding_of(arena, workload, source.data);
    if (program->is_compiled) return true;

    const char *encoding = workload->encoding ? workload->encoding : "UTF-8";
    const char *absolute = path_absolute(arena, path), *classpath = program->scratch;
    if (workload->classpath) classpath = workload_classpath(arena, workload, workload->classpath);
    Command javac = {.purpose = arena_format(arena, "%s: javac", path),
                     .environment = workload->tracing,
                     .folder = workload->root,
                     .timeout_seconds = JAVAC_TIMEOUT_SECONDS};
    // javac is over before C2 could pay for itself.
    add_arguments(arena, &javac.arguments, jdk->javac, "-J-XX:TieredStopAtLevel=1",
                  "-J-XX:-UsePerfData", "-proc:none", "-encoding", encoding, "-d", program->scratch,
                  "-sourcepath", source_root(arena, absolute, utf8_from(arena, encoding, &source)),
                  "-cp", classpath, absolute);
    // Modules and preview features must be switched on for the compiler as well as for the JVM.
    vec_each (flag, workload->jvm_args) {
        if (is_one_of(*flag, "--add-modules* --add-exports* --enable-preview"))
            vec_push(arena, javac.arguments, *flag);
        if (is_one_of(*flag, "--add-modules --add-exports") && flag < &vec_last(workload->jvm_args))
            vec_push(arena, javac.arguments, flag[1]);
        if (same(*flag, "--enable-preview"))
            vec_push(arena, javac.arguments, arena_format(arena, "--source=%d", jdk_release(jdk)));
    }
    if (workload->tracing.count) vec_push(arena, javac.arguments, "-verbose");
    return run_javac(arena, &javac, encoding, program, error);
}

static bool read_classes(Arena *arena, Program *program, Error *error) {
    Strings files = folder_files(arena, program->scratch, "");
    vec_each (file, files) {
        Text bytes;
        ClassFile class_file;
        if (!file_read(arena, path_join(arena, program->scratch, *file), &bytes, error))
            return false;
        if (!classfile_parse(arena, (const uint8_t *)bytes.data, (size_t)bytes.length, &class_file))
            return fail(error,
                        "%s: javac wrote a class file that jitgate cannot read. Upgrade jitgate, "
                        "or use an older JDK.",
                        *file);
        vec_push(arena, program->classes, class_file);
    }
    return true;
}

// "com/acme/" for com.acme.Codec, and "" in the unnamed package.
static const char *package_folders(Arena *arena, const char *class_name) {
    return name_with_slashes(arena,
                             arena_slice(arena, class_name, name_without_package(class_name)));
}

// javac may have compiled a file of the same name from another package, which lies elsewhere.
static bool is_twin(Arena *arena, const Program *program, const ClassFile *class_file,
                    const char *path) {
    const char *folder = arena_format(arena, "%s/", path_folder(arena, path_absolute(arena, path)));
    const char *package = package_folders(arena, class_file->name);
    vec_each (other, program->classes) {
        const char *its = package_folders(arena, other->name);
        if (!same(other->source_file, class_file->source_file) || !ends_with(folder, its)) continue;
        if (!ends_with(folder, package) || strlen(its) > strlen(package)) return true;
    }
    return false;
}

// Of several classes in the file with a main method, the one that the file is named after wins.
static const char *find_main_class(Arena *arena, const Program *program, const char *path) {
    const char *found = NULL;
    vec_each (class_file, program->classes) {
        if (!same(class_file->source_file, path_name(path))) continue;
        if (is_twin(arena, program, class_file, path)) continue;
        const char *own_file =
            arena_format(arena, "%s.java", name_without_package(class_file->name));
        vec_each (method, class_file->methods) {
            bool is_main = same(name_method_part(method->name), "main") &&
                           is_one_of(method->signature, "([Ljava/lang/String;)V ()V");
            if (is_main && (!found || same(own_file, path_name(path)))) found = class_file->name;
        }
    }
    return found;
}

static bool may_be_called(Arena *arena, const Program *program, const ClassMethod *method) {
    const char *name = name_method_part(method->name);
    if (!method->is_direct || is_one_of(name, "main <clinit>")) return true;
    const char *member = arena_format(arena, "%s%s", name, method->signature);
    vec_each (class_file, program->classes) {
        if (strings_contain(&class_file->references, member)) return true;
    }
    return false;
}

static bool prepare(Arena *arena, Program *program, const Jdk *jdk, Error *error) {
    const char *path = path_join(arena, program->workload.root, program->workload.path);
    if (!program->is_compiled) program->scratch = scratch_make(arena, error);
    if (!program->scratch || !compile(arena, program, jdk, path, error)) return false;
    if (!read_classes(arena, program, error)) return false;
    program->main_class = find_main_class(arena, program, path);
    if (!program->main_class)
        return fail(error,
                    "%s has no main method. Add one that calls the code some 20,000 times; for a "
                    "JMH benchmark, build it and use --jmh.",
                    path);

    // A helper that nothing calls any more is as good as deleted, unless a pattern may ask for it.
    if (program->workload.methods.count) return true;
    vec_each (class_file, program->classes) {
        int kept = 0;
        vec_each (method, class_file->methods) {
            if (may_be_called(arena, program, method)) class_file->methods.items[kept++] = *method;
        }
        class_file->methods.count = kept;
    }
    return true;
}

static const char *program_classpath(Arena *arena, const Program *program) {
    const Workload *workload = &program->workload;
    if (!workload->classpath) return program->scratch;
    return arena_format(arena, "%s:%s", program->scratch,
                        workload_classpath(arena, workload, workload->classpath));
}

static bool java_command(const Launch *launch, Command *command, Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    command->purpose =
        arena_format(arena, "%s: the program", path_join(arena, workload->root, workload->path));
    vec_push(arena, command->arguments, launch->jdk->java);
    strings_append(arena, &command->arguments, &launch->flags);
    add_arguments(arena, &command->arguments, "-cp", launch_classpath(launch));
    if (launch->driver) vec_push(arena, command->arguments, "jitgate.Driver");
    vec_push(arena, command->arguments, launch->program->main_class);
    strings_append(arena, &command->arguments, &workload->arguments);
    // The pins go there, since on the command line they would override the user's variable.
    return launch_set_tool_options(launch, command, &(Strings){0}, error);
}

// javac also compiles the files that this one uses, and those are not chosen.
static bool is_in_own_file(const Program *program, const char *method) {
    vec_each (class_file, program->classes) {
        const char *rest = after_prefix(method, class_file->name);
        if (!rest || !starts_with(rest, "::")) continue;
        ptrdiff_t package = name_without_package(class_file->name) - class_file->name;
        return same(class_file->source_file, path_name(program->workload.path)) &&
               name_without_package(program->main_class) - program->main_class == package &&
               strncmp(class_file->name, program->main_class, (size_t)package) == 0;
    }
    return false;
}

// An upgrade is about the libraries' code, wherever C2 has put it.
static bool is_chosen(const Program *program, const char *method) {
    if (!program->workload.upgraded) return is_in_own_file(program, method);
    return !name_is_jdk(method) && !name_is_hidden(method);
}

static const char *find_source(Arena *arena, const Program *program, const char *class_name) {
    const char *own = program->workload.path;
    vec_each (class_file, program->classes) {
        if (!same(class_file->name, class_name) || !class_file->source_file) continue;
        // Another package may have a file of the same name.
        const char *home = package_folders(arena, program->main_class);
        const char *package = package_folders(arena, class_name);
        const char *folder = arena_slice(arena, own, path_name(own));
        if (same(package, home) && same(class_file->source_file, path_name(own))) return own;
        const char *path = NULL;
        if (same(package, home)) {
            path = arena_format(arena, "%s%s", folder, class_file->source_file);
        } else if (ends_with(folder, home)) {
            path = arena_format(arena, "%.*s%s%s", (int)(strlen(folder) - strlen(home)), folder,
                                package, class_file->source_file);
        }
        return path && file_exists(path_join(arena, program->workload.root, path)) ? path : NULL;
    }
    return NULL;
}

extern const char main_driver_source[];

const WorkloadKind java_source_workload = {
    .keys = (const CaseKey[]){{"source", KEY_TEXT, offsetof(Case, workload.path)},
                              {"classpath", KEY_TEXT, offsetof(Case, workload.classpath)},
                              {"encoding", KEY_TEXT, offsetof(Case, workload.encoding)},
                              {"args", KEY_LIST, offsetof(Case, workload.arguments)},
                              {0}},
    .suffix = ".java",
    .title = "File.java",
    .timeout_seconds = 60,
    .warms_up_itself = true,
    .closes_log = true,
    .driver_source = main_driver_source,
    .classpath = program_classpath,
    .command = java_command,
    .prepare = prepare,
    .chooses = is_chosen,
    .find_source = find_source,
};
