#include "difftool/gate/checkout.h"

#include "difftool/os/files.h"
#include "difftool/os/process.h"

enum { BUILD_TIMEOUT_SECONDS = 3600 };

static bool run_build(Arena *arena, const Checkout *checkout, const Strings *build, const Jdk *jdk,
                      Error *error) {
    Command command = {
        .arguments = *build, .folder = checkout->root, .timeout_seconds = BUILD_TIMEOUT_SECONDS};
    // A line for the shell is shown as the user wrote it, without "sh -c".
    const char *shown =
        same(build->items[0], "sh") ? vec_last(*build) : strings_join(arena, build, " ");
    command.purpose = arena_format(arena, "the build of %s (`%s`)", checkout->spec, shown);
    // The work tree was built with the default JDK, and so is this, if there is one.
    const char *path = environment_value("PATH");
    bool has_default_jdk =
        environment_value("JAVA_HOME") || path_find_program(arena, "javac", path);
    if (jdk && !has_default_jdk) {
        if (!path) path = "/usr/bin:/bin";
        vec_push(arena, command.environment, arena_format(arena, "JAVA_HOME=%s", jdk->home));
        vec_push(arena, command.environment,
                 arena_format(arena, "PATH=%s/bin:%s", jdk->home, path));
    }
    return process_run(arena, &command, NULL, error);
}

bool checkout_open(Arena *arena, Checkout *checkout, Revision *revision, const char *folder,
                   const char *config_name, const Strings *build, bool force_build, const Jdk *jdk,
                   Error *error) {
    *checkout = (Checkout){
        .scratch = scratch_make(arena, error), .original = folder, .spec = revision_spec(revision)};
    if (!checkout->scratch) return false;
    checkout->root = revision_export(arena, revision, checkout->scratch, error);
    if (!checkout->root) return false;
    const char *config = config_name ? path_join(arena, checkout->root, config_name) : NULL;
    checkout->has_config = config && file_exists(config);
    if (checkout->has_config && !config_load(arena, config, &checkout->config, error))
        return fail(error, "in %s: %s", checkout->spec, error->message);
    if (checkout->config.build.count && !force_build) build = &checkout->config.build;
    // A commit from before the project's folder existed has nothing to build.
    if (!build->count || !file_is_folder(checkout->root)) return true;
    return run_build(arena, checkout, build, jdk, error);
}

void checkout_tidy(const Checkout *checkout, Error *error) {
    if (!checkout->scratch) return;
    size_t length = strlen(checkout->scratch);
    for (char *at = error->message; (at = strstr(at, checkout->scratch));) {
        const char *rest = at + length + (at[length] == '/');
        memmove(at, rest, strlen(rest) + 1);
    }
}

void checkout_close(Checkout *checkout) {
    scratch_remove(checkout->scratch);
    checkout->scratch = NULL;
}

// An absolute path into the work tree would quietly run the work tree's code for every commit.
static const char *moved_path(Arena *arena, const Checkout *checkout, const char *path) {
    if (!path) return NULL;
    Strings entries = strings_split(arena, path, ":");
    vec_each (entry, entries) {
        const char *within = **entry == '/' ? path_within(arena, checkout->original, *entry) : NULL;
        if (within) *entry = within;
    }
    return strings_join(arena, &entries, ":");
}

bool checkout_case(Arena *arena, const Checkout *checkout, const Case *current, Case *moved) {
    const Case *own = checkout->has_config ? config_find(&checkout->config, current->name) : NULL;
    *moved = own ? *own : *current;
    Workload *workload = &moved->workload;
    workload->root = checkout->root;
    workload->path = moved_path(arena, checkout, workload->path);
    workload->classpath = moved_path(arena, checkout, workload->classpath);
    workload->folder = moved_path(arena, checkout, workload->folder);
    if (own) return true;
    // A jar or a command may be there for other cases, so only the commit's config can tell.
    if (workload->kind->needs_build) return !checkout->has_config && file_is_folder(checkout->root);
    return file_exists(path_join(arena, checkout->root, workload->path));
}
