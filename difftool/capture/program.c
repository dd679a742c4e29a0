// Compiles a source workload, and learns from its class files which methods exist.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "normalizer/names.h"

// Skips blanks and comments.
static const char *skip_trivia(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f");
        const char *end = starts_with(at, "/*") ? after_marker(at + 2, "*/") : NULL;
        if (starts_with(at, "//")) end = at + strcspn(at, "\n");
        if (!end) return at;
        at = end;
    }
}

// The folder that the file's package starts in, so that javac finds the classes beside it.
static const char *source_root(Arena *arena, const char *path, const char *text) {
    const char *folder = path_folder(arena, path), *root = folder;
    const char *package = after_prefix(skip_trivia(text), "package");
    Strings names =
        package ? strings_split(arena, arena_slice(arena, package, package + strcspn(package, ";")),
                                ". \t\r\n")
                : (Strings){0};
    for (int i = names.count - 1; i >= 0; i--) {
        if (!same(path_name(root), names.items[i])) return folder;
        root = path_folder(arena, root);
    }
    return root;
}

// Modules and preview features must be switched on for the compiler as well as for the JVM.
static void add_language_flags(Arena *arena, const Workload *workload, const Jdk *jdk,
                               Strings *arguments) {
    for (int i = 0; i < workload->jvm_args.count; i++) {
        const char *flag = workload->jvm_args.items[i];
        if (is_one_of(flag, "--add-modules* --add-exports* --enable-preview"))
            vec_push(arena, *arguments, flag);
        if (is_one_of(flag, "--add-modules --add-exports") && i + 1 < workload->jvm_args.count)
            vec_push(arena, *arguments, workload->jvm_args.items[i + 1]);
        if (same(flag, "--enable-preview"))
            vec_push(arena, *arguments, arena_format(arena, "--source=%d", jdk_release(jdk)));
    }
}

static bool compile(Arena *arena, const Program *program, const Jdk *jdk, const char *path,
                    Error *error) {
    const Workload *workload = &program->workload;
    Text source;
    if (!file_read(arena, path, &source, error)) return false;
    if (!jdk->javac)
        return fail(error,
                    "%s: it cannot be compiled, because %s has no javac. Install the full JDK, or "
                    "choose one with --jdk.",
                    path, jdk->home);
    const char *absolute = path_absolute(arena, path);
    // The time limit is for the workload; on a busy machine javac alone can take longer than a
    // short one.
    Command command = launch_command(arena, &(Workload){.root = workload->root},
                                     arena_format(arena, "%s: javac", path));
    // javac is over before C2 could pay for itself.
    command.arguments = strings_split(
        arena, "javac -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -proc:none -encoding UTF-8 -d",
        " ");
    command.arguments.items[0] = jdk->javac;
    const char *rest[] = {program->scratch,
                          "-sourcepath",
                          source_root(arena, absolute, source.data),
                          "-cp",
                          workload->classpath
                              ? launch_classpath(arena, workload, workload->classpath)
                              : program->scratch,
                          absolute};
    strings_append(arena, &command.arguments, &(Strings){.items = rest, .count = COUNT_OF(rest)});
    add_language_flags(arena, workload, jdk, &command.arguments);
    return process_run(arena, &command, NULL, error);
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

static bool is_referenced(Arena *arena, const Program *program, const ClassMethod *method) {
    const char *name = name_method_part(method->name),
               *member = arena_format(arena, "%s%s", name, method->signature);
    vec_each (class_file, program->classes) {
        if (strings_contain(&class_file->references, member)) return true;
    }
    return !method->is_direct || is_one_of(name, "main <clinit>");
}

// A helper that nothing calls any more is as good as deleted, unless a pattern asks for it.
static void forget_dead_methods(Arena *arena, Program *program) {
    vec_each (class_file, program->classes) {
        int kept = 0;
        vec_each (method, class_file->methods) {
            if (program->workload.methods.count || is_referenced(arena, program, method))
                class_file->methods.items[kept++] = *method;
        }
        class_file->methods.count = kept;
    }
}

static bool has_main(const ClassFile *class_file) {
    vec_each (method, class_file->methods) {
        if (same(name_method_part(method->name), "main") &&
            is_one_of(method->signature, "([Ljava/lang/String;)V ()V"))
            return true;
    }
    return false;
}

static bool find_main(Arena *arena, Program *program, const char *path, Error *error) {
    vec_each (class_file, program->classes) {
        if (!same(class_file->source_file, path_name(path)) || !has_main(class_file)) continue;
        bool is_namesake =
            same(arena_format(arena, "%s.java", name_without_package(class_file->name)),
                 path_name(path));
        if (!program->main_class || is_namesake) program->main_class = class_file->name;
    }
    return program->main_class || fail(error,
                                       "%s has no main method. Add one that calls the code some "
                                       "20,000 times; for a JMH benchmark, build it and use --jmh.",
                                       path);
}

Program *program_prepare(Arena *arena, const Workload *workload, const Jdk *jdk, Error *error) {
    Program *program = NEW(arena, Program);
    program->workload = *workload;
    if (!workload->source) return program;
    const char *path = path_join(arena, workload->root, workload->source);
    program->scratch = scratch_make(arena, error);
    if (program->scratch && compile(arena, program, jdk, path, error) &&
        read_classes(arena, program, error) && find_main(arena, program, path, error)) {
        forget_dead_methods(arena, program);
        return program;
    }
    program_release(program);
    return NULL;
}

void program_release(Program *program) {
    if (program) scratch_remove(program->scratch);
}
