// Starts Harness.java. It is compiled against the project's own JMH the first time that a JDK
// release needs it, and then kept in the cache, since javac takes as long as a benchmark's run.
#include "difftool/workload/jmh/jmh.h"

#include "difftool/os/files.h"

#include <inttypes.h>
#include <xxhash.h>

enum { JAVAC_TIMEOUT_SECONDS = 300 };

extern const char jmh_harness_source[];

// NULL if there is no home folder.
static const char *cached_class(Arena *arena, const Jdk *jdk) {
    const char *jdks = jdk_cache_folder(arena);
    if (!jdks) return NULL;
    uint64_t hash = XXH3_64bits(jmh_harness_source, strlen(jmh_harness_source));
    return arena_format(arena, "%s/jitgate-jmh/%016" PRIx64 "-%d.class", path_folder(arena, jdks),
                        hash, jdk_release(jdk));
}

// Benchmarks can run on a bare runtime, and then any other JDK compiles for it.
static const Jdk *find_compiler(Arena *arena, const Jdk *jdk) {
    if (jdk->javac) return jdk;
    Jdks others = jdk_search(arena);
    vec_each (other, others) {
        if (other->javac) return other;
    }
    return NULL;
}

bool jmh_run_tool(Arena *arena, const Workload *workload, const Command *command, Error *error) {
    const char *output = NULL;
    if (process_run(arena, command, &output, error)) return true;
    if (strstr(output, "Unable to find the resource: /META-INF/BenchmarkList"))
        return fail(error,
                    "%s: JMH's annotation processor has not run on these classes. From JDK 23 on, "
                    "javac runs it only when told to: name jmh-generator-annprocess in Maven's "
                    "<annotationProcessorPaths>, or pass -proc:full, and make a clean build.",
                    workload->path);
    // javac quotes the import that it cannot find, and the JVM names the class.
    if (!strstr(output, "import org.openjdk.jmh.") &&
        !strstr(output, "NoClassDefFoundError: org/openjdk/jmh/"))
        return false;
    return fail(error,
                "%s: JMH itself is not there. Give the jar that has the dependencies too, or add "
                "jmh-core and its libraries to the class path.",
                workload->path);
}

static bool compile(Arena *arena, const Workload *workload, const Jdk *jdk, const char *folder,
                    Error *error) {
    const Jdk *compiler = find_compiler(arena, jdk);
    if (!compiler)
        return fail(error,
                    "%s has no javac, which jitgate needs once to reach JMH's API. Install the "
                    "full JDK, or choose one with --jdk.",
                    jdk->home);
    const char *source = path_join(arena, folder, "Harness.java");
    if (!file_create(source, jmh_harness_source, strlen(jmh_harness_source), false, error))
        return false;
    Command javac = {.purpose =
                         arena_format(arena, "%s: compiling against its JMH", workload->path),
                     .timeout_seconds = JAVAC_TIMEOUT_SECONDS};
    add_arguments(arena, &javac.arguments, compiler->javac, "-d", folder, "-sourcepath", folder,
                  "-cp", workload->kind->classpath(arena, &(Program){*workload}), source);
    // From JDK 9 on, '+' on strings would make each start set up method handles.
    add_words(arena, &javac.arguments,
              "-J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -proc:none -XDstringConcat=inline");
    if (jdk_release(compiler) > jdk_release(jdk))
        vec_push(arena, javac.arguments, arena_format(arena, "--release=%d", jdk_release(jdk)));
    return jmh_run_tool(arena, workload, &javac, error);
}

// Makes `folder` a class path entry that holds jitgate.Harness.
static bool install(Arena *arena, const Workload *workload, const Jdk *jdk, const char *folder,
                    Error *error) {
    const char *class_file = path_join(arena, folder, "jitgate/Harness.class");
    const char *cached = cached_class(arena, jdk);
    Text bytes;
    Error ignored; // without a cache it is only slower
    if (!folder_make(path_folder(arena, class_file), error)) return false;
    if (cached && file_read(arena, cached, &bytes, &ignored))
        return file_create(class_file, bytes.data, (size_t)bytes.length, false, error);
    if (!compile(arena, workload, jdk, folder, error)) return false;
    if (!file_read(arena, class_file, &bytes, error)) return false;
    if (cached && folder_make(path_folder(arena, cached), &ignored))
        file_swap(cached, bytes.data, (size_t)bytes.length, &ignored);
    return true;
}

bool jmh_harness_command(const Launch *launch, const Strings *request, Command *command,
                         Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    const char *folder = path_join(arena, launch->scratch, "harness");
    if (!install(arena, workload, launch->jdk, folder, error)) return false;
    Text words = text_new(arena);
    text_add_words(&words, request);
    const char *request_file = path_join(arena, folder, "request");
    if (!file_create(request_file, words.data, (size_t)words.length, false, error)) return false;

    Strings *line = &command->arguments;
    // The harness is over before C2 could pay for itself.
    add_arguments(arena, line, launch->jdk->java, "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1");
    if (launch->avoids_compiler_blackholes)
        vec_push(arena, *line, "-Djmh.blackhole.autoDetect=false");
    // JMH reads some of its properties in the harness, and others in the fork.
    vec_each (flag, workload->jvm_args) {
        if (starts_with(*flag, "-Djmh.")) vec_push(arena, *line, *flag);
    }
    // With the scratch folder as its temporary one, JMH's lock file is private too.
    add_arguments(arena, line, arena_format(arena, "-Djava.io.tmpdir=%s", launch->scratch), "-cp",
                  arena_format(arena, "%s:%s", launch_classpath(launch), folder), "jitgate.Harness",
                  request_file);
    return true;
}
