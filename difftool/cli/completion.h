// What a shell may offer for a word.
#pragma once

#include "difftool/cli/arguments.h"

// A pipeline that prints names, one to a line. Each is valid in all three shells.
typedef struct {
    const char *function, *pipeline;
} Lister;

enum { LIST_REVISIONS, LIST_CASES, LIST_JDKS, LISTER_COUNT };
extern const Lister listers[LISTER_COUNT];

typedef struct {
    Strings words;
    bool files;
    bool file_follows;    // each word ends in '=', and a file comes after it
    const Lister *lister; // or NULL
} Choices;

Choices choices_for_option(Arena *arena, CommandId command, const Option *option);
Choices choices_for_operands(Arena *arena, CommandId command);

void completion_bash(Text *text);
void completion_zsh(Text *text);
void completion_fish(Text *text);
