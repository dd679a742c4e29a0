// What jitgate says of itself. --help, the man page and the completions are all written from the
// tables in arguments.h and those here.
#pragma once

#include "difftool/cli/arguments.h"

#define TAGLINE "fails a build when HotSpot's machine code for it gets worse"

typedef struct {
    int commands; // those that it concerns, as in the table of options
    const char *name, *meaning;
} Definition;

typedef struct {
    const Definition *items;
    int count;
} Definitions;

// An example's name is its command line, after "jitgate COMMAND".
extern const Definitions help_examples, help_terms, help_exit_codes, help_environment;

void help_overview(Text *text);
void help_for_command(Text *text, CommandId command);
void help_version(Text *text);

// "--jdk JDK" or "-m, --method PATTERN".
const char *option_spelling(Arena *arena, const Option *option);
// Its help, and whether it is repeatable.
const char *option_meaning(Arena *arena, const Option *option);
// "jitgate check --base main"
const char *command_line_of(Arena *arena, CommandId command, const char *rest);
