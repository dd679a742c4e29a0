// os/ is the outside world, for the stages above it.
//
//   files, paths   whole files, folders and their names
//   process        runs a program under a time limit, and leaves nothing of it running
//   parallel       runs tasks on several threads
//   interrupt      puts off Ctrl-C until what was started is cleaned up
//   platform       what Linux and macOS do differently
//
// A file that others may read is written beside its place and renamed into it, so a run that is
// killed leaves the old one or the new. paths.c works on names, and files.c on what they name.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

// The most that is read into memory in one piece. The baseline of all of javac has some 40 MiB.
enum { MAX_FILE_MIB = 256 };

// `name` alone, if it is absolute or `folder` is ".".
const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
// With links resolved. NULL if the path does not exist.
const char *path_real(Arena *arena, const char *path);
// Without resolving links.
const char *path_absolute(Arena *arena, const char *path);
// `path` as seen from `folder`; NULL if it is not inside. Both must exist.
const char *path_within(Arena *arena, const char *folder, const char *path);
// Looks along a list like PATH. NULL if there is no such program.
const char *path_find_program(Arena *arena, const char *name, const char *search_path);
// The paths that match a shell pattern below `folder`, whose own characters are taken literally.
Strings path_glob(Arena *arena, const char *folder, const char *pattern);
// The top of the git work tree that `folder` is in, or NULL.
const char *repository_root(Arena *arena, const char *folder);
// NULL if the variable is unset or empty.
const char *environment_value(const char *name);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_is_link(const char *path);
// Whether the path leads to something other than a plain file: a folder, a device or a pipe.
bool file_is_special(const char *path);
// 0 if there is no such file.
long long file_size(const char *path);
// When the file was last written, in seconds; 0 if there is no such file.
double file_time(const char *path);
// When it or its name last changed. Unlike that time, no program can set this one back.
double file_change_time(const char *path);
// The present, by the clock of those times.
double calendar_seconds(void);
bool file_is_program(const char *path);
bool file_read(Arena *arena, const char *path, Text *contents, Error *error);
bool file_read_within(Arena *arena, const char *path, int limit_mib, Text *contents, Error *error);
// Readers see the old contents or the new, never a part. A link is replaced, not followed.
bool file_swap(const char *path, const char *data, size_t size, Error *error);
// Whether the name is one that file_swap() leaves behind when it is killed.
bool file_is_temporary(const char *path);
// Whether file_replace() would put a new file there, and not write into a device or a pipe.
bool file_is_replaceable(const char *path);
// Like file_swap(), for a path that the user gave, which may also be a device or a pipe.
bool file_replace(const char *path, const char *data, size_t size, Error *error);
// For scratch folders, where nothing else is looking. `path` must not exist yet.
bool file_create(const char *path, const char *data, size_t size, bool executable, Error *error);

bool folder_make(const char *path, Error *error);
// Whether a file can still grow there. It tries, since quotas and reserves do not show otherwise.
bool folder_has_room(const char *path);
// Waits for an advisory lock, which ends with the process. Returns -1 if the file system has none.
int folder_lock(const char *path, bool exclusive);
void folder_unlock(int lock);
// Removes a file, or a folder with all that is in it. Links are not followed.
void remove_tree(const char *path);
// The names in a folder, sorted. None if it cannot be listed.
Strings folder_entries(Arena *arena, const char *folder);
// The files below `folder` at any depth, relative to it and sorted. Links to folders are not
// followed, and neither are folders whose names are among the space-separated `skipped`.
Strings folder_files(Arena *arena, const char *folder, const char *skipped);

#define SCRATCH_PREFIX "jitgate-"
// A private folder that an interrupt does not leave behind. Remove it with scratch_remove().
const char *scratch_make(Arena *arena, Error *error);
void scratch_remove(const char *folder);
