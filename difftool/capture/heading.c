// What the top of a compile log says about how its JVM was started. A build file or @Fork can add
// flags that jitgate never sees, so only the log knows them all.
#include "difftool/capture/steps.h"

#include "difftool/os/files.h"
#include "normalizer/names.h"
#include "normalizer/read/lines.h"

LogHeading log_heading(Arena *arena, const char *log) {
    LogHeading heading = {.flags = "", .command = ""};
    Lines lines;
    Error ignored; // it was reported when the log's code was read
    if (!lines_open(&lines, arena, log, &ignored)) return heading;
    for (const char *line; (line = lines_next(&lines)) && !same(line, "<tty>");) {
        const char *classpath = after_prefix(line, "java.class.path=");
        if (classpath) heading.classpath = arena_string(arena, classpath);
        // Each of these tags has its text on the next line.
        const char **text = NULL;
        if (same(line, "<info>")) text = &heading.build;
        if (same(line, "<args>")) text = &heading.flags;
        if (same(line, "<command>")) text = &heading.command;
        if (text && lines_peek(&lines)) *text = arena_string(arena, lines_next(&lines));
    }
    lines_close(&lines, &ignored);
    return heading;
}

const char *heading_blackhole(const LogHeading *heading) {
    if (!starts_with(heading->command, "org.openjdk.jmh.runner.ForkedMain")) return NULL;
    bool is_compiler = strstr(heading->flags, "-DcompilerBlackholesEnabled=true");
    return is_compiler ? BLACKHOLE_COMPILER : BLACKHOLE_FULL;
}

#define COUNTS_COVERAGE                                                                            \
    "counts coverage by adding a store to every branch, so this is not the code that ships, and "  \
    "few loops in it are vectorized"
#define WITHOUT_JACOCO                                                                             \
    "Switch it off: -Djacoco.skip=true for Maven, and `jacoco { enabled = false }` in Gradle's "   \
    "test task"

// Known by a part of their file's name. The last row fits any.
static const struct {
    const char *part;
    bool counts_coverage;
    const char *effect, *fix;
} agents[] = {
    {"jacoco", true, "is JaCoCo's, which " COUNTS_COVERAGE, WITHOUT_JACOCO},
    {"kover", true, "is Kover's, which " COUNTS_COVERAGE,
     "Switch it off with `kover { disable() }`, or -Dkover.skip=true for Maven"},
    {"coverage", true, COUNTS_COVERAGE, "Switch it off: run without that -javaagent flag"},
    {"jdwp", false,
     "is a debugger's, for which the JVM keeps variables alive and compiles other code",
     "Switch it off: run without that flag"},
    {"", false,
     "can rewrite classes as they load, and the code that was captured is then the rewritten one",
     "Unless production has it too, switch it off: take its flag out of `jvm_args`, "
     "JAVA_TOOL_OPTIONS or the build's test settings"},
};

static void remark_on_agent(Arena *arena, const char *file, Snapshot *snapshot) {
    // jitgate's own sampler changes no code.
    if (wildcard_match("sampler-*.so", file)) return;
    int row = 0;
    while (!strcasestr(file, agents[row].part)) row++;
    const char *remark = arena_format(arena, "the JVM ran with the agent %s. It %s. %s", file,
                                      agents[row].effect, agents[row].fix);
    strings_add_once(arena, &snapshot->remarks, remark);
    if (agents[row].counts_coverage) snapshot->coverage = remark;
}

void remark_on_agents(Arena *arena, const LogHeading *heading, Snapshot *snapshot) {
    static const char *const flags[] = {"-javaagent:", "-agentpath:", "-agentlib:", "-Xrun"};
    for (int i = 0; i < COUNT_OF(flags); i++) {
        for (const char *at = heading->flags; (at = after_marker(at, flags[i]));) {
            // Flags are joined with spaces, which a path may hold too. Options follow a '='.
            char *path = arena_slice(arena, at, at + strcspn(at, "="));
            char *next_flag = strstr(path, " -");
            if (next_flag) *next_flag = '\0';
            remark_on_agent(arena, path_name(trimmed(arena, path, path + strlen(path))), snapshot);
        }
    }
}

// JaCoCo can also rewrite class files at build time. Each method then starts by fetching its
// probes.
void remark_on_instrumented_classes(Arena *arena, Snapshot *snapshot) {
    vec_each (entry, snapshot->entries) {
        vec_each (decision, entry->body->decisions) {
            if (!decision->subject || !ends_with(decision->subject, "::$jacocoInit")) continue;
            snapshot->coverage = arena_format(
                arena, "%s was rewritten by JaCoCo, which " COUNTS_COVERAGE ". " WITHOUT_JACOCO,
                name_class_part(arena, decision->subject));
            vec_push(arena, snapshot->remarks, snapshot->coverage);
            return;
        }
    }
}
