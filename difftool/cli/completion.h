// What a shell may offer for a word. It follows from the word's name in the tables: FILE, REV, a|b.
#pragma once

#include "difftool/cli/arguments.h"

// A pipeline that prints names, one to a line. Each is valid in all three shells.
typedef struct {
    const char *function, *pipeline;
} Lister;

typedef struct {
    Strings words;
    bool files;
    bool file_follows; // each word ends in '=', and a file comes after it
    const Lister *lister;
} Choices;

enum { LISTER_COUNT = 3 };
extern const Lister listers[LISTER_COUNT];

Choices choices_for_option(Arena *arena, CommandId command, const Option *option);
Choices choices_for_operands(Arena *arena, CommandId command);

void completion_bash(Text *text);
void completion_zsh(Text *text);
void completion_fish(Text *text);
