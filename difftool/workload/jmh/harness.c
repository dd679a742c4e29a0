// Starts Harness.java, which is compiled against the project's own JMH.
#include "difftool/workload/jmh/jmh.h"

#include "difftool/os/files.h"
#include "difftool/workload/companion.h"

extern const char jmh_harness_source[];

// Puts a plain message in place of a tool's failure, if its output shows a known cause.
static bool explain_failure(const Workload *workload, const char *output, Error *error) {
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

bool jmh_run_tool(Arena *arena, const Workload *workload, const Command *command, Error *error) {
    const char *output = NULL;
    return process_run(arena, command, &output, error) || explain_failure(workload, output, error);
}

bool jmh_harness_command(const Launch *launch, const Strings *request, Command *command,
                         Error *error) {
    Arena *arena = launch->arena;
    const Workload *workload = &launch->program->workload;
    const char *folder = path_join(arena, launch->scratch, "harness");
    const Companion harness = {arena_format(arena, "%s: compiling against its JMH", workload->path),
                               {{"Harness.java", jmh_harness_source}}};
    const char *output = "";
    if (!companion_install(arena, &harness, launch->program, launch->jdk, folder, &output, error))
        return explain_failure(workload, output, error);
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
