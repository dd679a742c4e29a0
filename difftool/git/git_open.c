// Opens a repository as git would, or says what kind it is that libgit2 cannot read. Three things
// are left to the git program, and it is started only for them: whether another user's checkout is
// trusted, what a sparse checkout leaves out, and fetching what a partial clone lacks.
#include "difftool/git/git_objects.h"

#include "difftool/os/files.h"
#include "difftool/os/process.h"

#define EMPTY_TREE "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

enum { GIT_TIMEOUT_SECONDS = 1800 };

// Whether libgit2 checks a repository's owner is a global of its own.
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

// By default libgit2 unpacks a folder of over a hundred files again for each file that is read.
enum { MAX_CACHED_TREE_BYTES = 16 << 20 };

// These are plain globals in libgit2, and two inputs are read side by side, so they are set once.
// The library then stays loaded, since shutting it down would forget some of them.
static void start_once(void) {
    git_libgit2_init();
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE,
                     (size_t)MAX_CACHED_TREE_BYTES);
    // Like git itself, rely on zlib's checksum. Hashing would take longer than unpacking.
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
#if LIBGIT2_HAS_TRUST_OPTIONS
    // Sparse and partial clones and some work trees have these. None changes how objects are read.
    const char *harmless[] = {"worktreeconfig", "partialclone", "preciousobjects",
                              "relativeworktrees"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, harmless, (size_t)COUNT_OF(harmless));
#endif
}

void libgit2_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
}

static bool run_git(Arena *arena, const char *folder, const Strings *arguments, const char **output,
                    Error *error) {
    Command command = {.purpose = "git", .folder = folder, .timeout_seconds = GIT_TIMEOUT_SECONDS};
    vec_push(arena, command.arguments, "git");
    strings_append(arena, &command.arguments, arguments);
    vec_push(arena, command.environment, "GIT_TERMINAL_PROMPT=0");
    return process_run(arena, &command, output, error);
}

// NULL outside a repository. This asks nothing of its owner or its format.
static const char *find_git_folder(Arena *arena, const char *folder) {
    git_buf found = {0};
    int status = git_repository_discover(&found, folder, true, NULL);
    const char *git_folder = status == 0 ? arena_string(arena, found.ptr) : NULL;
    git_buf_dispose(&found);
    return git_folder;
}

// The folder with the objects and the config, which a linked work tree shares with the main one.
static const char *common_folder(Arena *arena, const char *git_folder) {
    Text link;
    Error ignored;
    if (!file_read(arena, path_join(arena, git_folder, "commondir"), &link, &ignored))
        return git_folder;
    const char *target = arena_slice(arena, link.data, link.data + strcspn(link.data, "\r\n"));
    return path_join(arena, git_folder, target);
}

static bool has_setting(git_config *config, const char *name, const char *value) {
    git_buf found = {0};
    bool has_it = git_config_get_string_buf(&found, config, name) == 0 && same(found.ptr, value);
    git_buf_dispose(&found);
    return has_it;
}

static bool check_format(Arena *arena, const char *git_folder, const char *place, Error *error) {
    git_config *config = NULL;
    const char *path = path_join(arena, common_folder(arena, git_folder), "config");
    if (git_config_open_ondisk(&config, path) != 0) return true; // opening it will say why
    bool is_sha256 = has_setting(config, "extensions.objectformat", "sha256");
    bool is_reftable = has_setting(config, "extensions.refstorage", "reftable");
    git_config_free(config);
    if (is_sha256)
        return fail(error,
                    "%s is in a SHA-256 repository, whose commits libgit2 cannot read. Use `check` "
                    "without --base or --against; or check the other commit out with `git worktree "
                    "add`, `capture` in both folders, and `diff` the two.",
                    place);
    if (is_reftable)
        return fail(error,
                    "%s is in a repository that keeps its branches in a reftable, which libgit2 "
                    "cannot read. Convert it with `git refs migrate --ref-format=files`, or clone "
                    "it with --ref-format=files.",
                    place);
    return true;
}

static int open_with(git_repository **repository, const char *folder, bool checks_owner) {
    pthread_mutex_lock(&opening);
#if LIBGIT2_HAS_TRUST_OPTIONS
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, (int)checks_owner);
#else
    (void)checks_owner;
#endif
    int status = git_repository_open_ext(repository, folder, GIT_REPOSITORY_OPEN_CROSS_FS, NULL);
    pthread_mutex_unlock(&opening);
    return status;
}

static bool cannot_open(const char *place, Error *error) {
    return fail(error, "cannot open the git repository at %s: %s. Check it with `git fsck`.", place,
                git_message());
}

static bool open_objects(Revision *revision, Error *error) {
    if (git_repository_odb(&revision->objects, revision->repository) == 0) return true;
    return cannot_open(git_repository_path(revision->repository), error);
}

// libgit2 reads `safe.directory` in its own way: it may know no "*", and not all of git's files and
// variables. So where it refuses, git has the last word.
static bool open_found(Arena *arena, git_repository **repository, const char *place, Error *error) {
    if (open_with(repository, place, true) == 0) return true;
    if (open_with(repository, place, false) != 0) return cannot_open(place, error);
    Strings question = strings_split(arena, "rev-parse --git-dir", " ");
    if (run_git(arena, place, &question, NULL, &(Error){0})) return true;
    const char *root = git_repository_workdir(*repository);
    root = path_real(arena, root ? root : git_repository_path(*repository));
    return fail(error,
                "the git repository at %s belongs to another user. If you trust it, run `git "
                "config --global --add safe.directory %s`.",
                place, shell_quoted(arena, root ? root : place));
}

bool repository_open(Arena *arena, Revision *revision, const char *folder, Error *error) {
    const char *place = path_real(arena, folder);
    if (!place) place = folder;
    const char *git_folder = find_git_folder(arena, folder);
    if (!git_folder)
        return fail(
            error,
            "%s is not in a git repository, so there is no revision '%s'. Run this inside a clone.",
            place, revision->spec);
    if (!check_format(arena, git_folder, place, error)) return false;
    return open_found(arena, &revision->repository, place, error) && open_objects(revision, error);
}

bool repository_open_bare(Revision *revision, const char *folder, Error *error) {
    if (git_repository_open_bare(&revision->repository, folder) == 0)
        return open_objects(revision, error);
    return cannot_open(folder, error);
}

bool repository_is_partial(git_repository *repository) {
    Arena scratch = {0};
    const char *folder = git_repository_commondir(repository);
    bool is_partial = path_glob(&scratch, folder, "objects/pack/*.promisor").count > 0;
    arena_free(&scratch);
    return is_partial;
}

// git fetches whatever one of its commands reads. Counting the lines of a diff from nothing reads
// each file, and asks the server for all of them at once.
bool revision_fetch(Arena *arena, const Revision *revision, const char *path, Error *error) {
    Strings arguments = strings_split(arena, "--literal-pathspecs diff-tree -r", " ");
    vec_push(arena, arguments, path ? "--shortstat" : "--no-patch");
    vec_push(arena, arguments, EMPTY_TREE);
    vec_push(arena, arguments,
             arena_string(arena, git_oid_tostr_s(git_commit_id(revision->commit))));
    vec_push(arena, arguments, "--");
    if (path && *path) vec_push(arena, arguments, path);
    const char *folder = git_repository_workdir(revision->repository);
    if (!folder) folder = git_repository_path(revision->repository);
    if (run_git(arena, folder, &arguments, NULL, error)) return true;
    return fail(error,
                "this partial clone lacks files of revision '%s', and they could not be fetched. "
                "Clone without --filter; in GitHub Actions, give actions/checkout neither `filter` "
                "nor `sparse-checkout`. %s",
                revision->spec, error->message);
}

// libgit2 can read neither a sparse index nor the settings of one work tree.
bool work_tree_require_whole(Arena *arena, const char *folder, const char *name, Error *error) {
    libgit2_start();
    const char *git_folder = find_git_folder(arena, folder), *files = NULL;
    if (!git_folder || !file_exists(path_join(arena, git_folder, "info/sparse-checkout")))
        return true;
    Strings question = strings_split(arena, "ls-files -t --", " ");
    vec_push(arena, question, name);
    if (!run_git(arena, folder, &question, &files, &(Error){0})) return true;
    if (!starts_with(files, "S ") && !strstr(files, "\nS ")) return true;
    return fail(error,
                "%s: this sparse checkout leaves out files there. Run `git sparse-checkout add %s` "
                "in its folder.",
                path_join(arena, folder, name), name);
}
