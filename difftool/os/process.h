// Runs a program, never through a shell, and leaves nothing of it running.
#pragma once

#include "normalizer/base/error.h"
#include "normalizer/base/text.h"

typedef struct {
    const char *purpose; // for messages: "javac", "the workload"
    Strings arguments;
    Strings environment; // "NAME=value", on top of jitgate's own
    const char *folder;  // NULL for the current one
    int timeout_seconds;
    // Called often with the output so far. Returning true is a success: the program is killed at
    // once, and its descendants are asked to exit.
    bool (*is_done)(void *context, const char *output);
    void *context;
    bool (*is_noise)(const char *line); // of output that an error need not quote; or NULL
} Command;

// Fails unless the program exits with 0, and then the error ends with the last of its output.
// `output`, if not NULL, receives standard output and error together.
bool process_run(Arena *arena, const Command *command, const char **output, Error *error);
// The value that the command's program will see, or NULL.
const char *command_variable(const Command *command, const char *name);
// The running program's file.
const char *path_of_program(Arena *arena);
// A clock that only goes forward.
double clock_seconds(void);
// The word as a POSIX shell needs it written.
const char *shell_quoted(Arena *arena, const char *word);
