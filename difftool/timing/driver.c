#include "difftool/timing/driver.h"

#include "difftool/os/files.h"
#include "difftool/workload/launch.h"

#include <pthread.h>

extern const char steps_source[], stacks_source[];

typedef struct {
    const char *name;
    Text bytes;
} DriverClass;

typedef struct {
    const WorkloadKind *kind;
    int release;
    VEC(DriverClass) classes;
} Driver;

// These last as long as the process.
static pthread_mutex_t compiling = PTHREAD_MUTEX_INITIALIZER;
static Arena kept;
static VEC(const Driver *) drivers;

static bool compile(Arena *arena, const Program *program, const Jdk *jdk, const char *folder,
                    Error *error) {
    const WorkloadKind *kind = program->workload.kind;
    if (!jdk->javac)
        return fail(error, "%s has no javac to compile jitgate's driver; use a full JDK",
                    jdk->home);
    Command javac = {.purpose = "compiling jitgate's driver", .timeout_seconds = 300};
    vec_push(arena, javac.arguments, jdk->javac);
    // From JDK 9 on, '+' on strings would set method handles to work in the JVM that is timed.
    add_words(arena, &javac.arguments,
              "-J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -proc:none -XDstringConcat=inline");
    add_arguments(arena, &javac.arguments, "-d", folder, "-sourcepath", folder, "-cp",
                  kind->classpath(arena, program));
    const struct {
        const char *name, *text;
    } sources[] = {{"Steps.java", steps_source},
                   {"Stacks.java", stacks_source},
                   {"Driver.java", kind->driver_source}};
    for (int i = 0; i < COUNT_OF(sources); i++) {
        const char *path = path_join(arena, folder, sources[i].name);
        if (!file_create(path, sources[i].text, strlen(sources[i].text), false, error))
            return false;
        vec_push(arena, javac.arguments, path);
    }
    return process_run(arena, &javac, NULL, error);
}

static const Driver *find_or_compile(Arena *arena, const Program *program, const Jdk *jdk,
                                     Error *error) {
    vec_each (driver, drivers) {
        if ((*driver)->kind == program->workload.kind && (*driver)->release <= jdk_release(jdk))
            return *driver;
    }
    const char *folder = scratch_make(arena, error);
    if (!folder) return NULL;
    Driver *driver = NEW(&kept, Driver);
    *driver = (Driver){.kind = program->workload.kind, .release = jdk_release(jdk)};
    bool is_whole = compile(arena, program, jdk, folder, error);
    Strings paths = path_glob(arena, folder, "jitgate/*.class");
    vec_each (path, paths) {
        DriverClass class = {.name = arena_string(&kept, path_name(*path))};
        is_whole = is_whole && file_read(&kept, *path, &class.bytes, error);
        vec_push(&kept, driver->classes, class);
    }
    scratch_remove(folder);
    if (!is_whole) return NULL;
    vec_push(&kept, drivers, driver);
    return driver;
}

bool driver_install(Arena *arena, const Program *program, const Jdk *jdk, const char *folder,
                    Error *error) {
    pthread_mutex_lock(&compiling);
    const Driver *driver = find_or_compile(arena, program, jdk, error);
    pthread_mutex_unlock(&compiling);
    const char *package = path_join(arena, folder, "jitgate");
    if (!driver || !folder_make(package, error)) return false;
    vec_each (class, driver->classes) {
        const char *path = path_join(arena, package, class->name);
        if (!file_create(path, class->bytes.data, (size_t) class->bytes.length, false, error))
            return false;
    }
    return true;
}
