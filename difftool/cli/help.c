#include "difftool/cli/help.h"

#include "difftool/cli/destinations.h"
#include "normalizer/isa/isa.h"

#include <git2.h>
#include <jansson.h>
#include <xxhash.h>
#include <yaml.h>
#include <zlib.h>

enum { HELP_COLUMNS = 100, TERM_COLUMN = 14, OPTION_COLUMN = 33 };

const char *option_spelling(Arena *arena, const Option *option) {
    const char *letter = option->letter ? arena_format(arena, "-%c, ", option->letter) : "";
    return arena_format(arena, "%s--%s%s", letter, option->name,
                        if_any(arena, " ", option->value, ""));
}

const char *option_meaning(Arena *arena, const Option *option) {
    return arena_format(arena, "%s%s", option->help, option->repeatable ? " (repeatable)" : "");
}

const char *command_line_of(Arena *arena, CommandId command, const char *rest) {
    const char *name = command_table[command].name;
    return arena_format(arena, "jitgate %s%s", name, if_any(arena, " ", rest, ""));
}

// The meaning starts at `column`, and is wrapped to stay there.
static void add_entry(Text *text, int column, const char *name, const char *meaning) {
    Strings words = strings_split(text->arena, meaning, " ");
    int line_start = text->length;
    text_format(text, "  %-*s", column - 3, name);
    vec_each (word, words) {
        if (text->length - line_start + (int)strlen(*word) >= HELP_COLUMNS) {
            line_start = text->length + 1;
            text_format(text, "\n%*s", column - 1, "");
        }
        text_format(text, " %s", *word);
    }
    text_add_char(text, '\n');
}

// Those that concern the command. Without any, there is no heading either.
static void add_definitions(Text *text, const char *heading, Definitions definitions,
                            CommandId command) {
    vec_each (definition, definitions) {
        if (!concerns(definition->commands, command)) continue;
        if (heading) text_format(text, "\n%s:\n", heading);
        heading = NULL;
        add_entry(text, TERM_COLUMN, definition->name, definition->meaning);
    }
}

void help_overview(Text *text) {
    text_add(text, "jitgate " TAGLINE ".\n\nusage: jitgate COMMAND [OPTION]...\n\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        add_entry(text, TERM_COLUMN, command_table[i].name, command_table[i].summary);
    text_add(text, "\nTo gate a project: `jitgate init`, `jitgate record`, commit, and `jitgate "
                   "check` in CI.\n"
                   "`jitgate COMMAND --help` shows a command's options and examples; `jitgate "
                   "--version`, the version.\n");
    add_definitions(text, "Exit codes", help_exit_codes, COMMAND_CHECK);
}

void help_for_command(Text *text, CommandId command) {
    Arena *arena = text->arena;
    text_format(text, "jitgate %s: %s\n\nusage: %s\n\nOptions:\n", command_table[command].name,
                command_table[command].summary,
                command_line_of(arena, command, command_table[command].usage));
    each_option (option, command) {
        // The long names line up, whether or not a short one comes first.
        const char *indent = option->letter ? "" : "    ";
        const char *name = arena_format(arena, "%s%s", indent, option_spelling(arena, option));
        add_entry(text, OPTION_COLUMN, name, option_meaning(arena, option));
    }
    add_definitions(text, "Terms", help_terms, command);
    if (concerns(WITH_REPORT, command)) {
        Strings names = format_names(arena, command_result_kind(command));
        text_add(text, "\nFormats:\n");
        vec_each (name, names) add_entry(text, TERM_COLUMN, *name, format_named(*name)->summary);
    }
    text_add(text, "\nExamples:\n");
    vec_each (example, help_examples) {
        if (concerns(example->commands, command))
            text_format(text, "  %s\n      %s\n", command_line_of(arena, command, example->name),
                        example->meaning);
    }
    add_definitions(text, "Exit codes", help_exit_codes, command);
}

// The versions are those of the libraries that were loaded, not of the headers.
void help_version(Text *text) {
    int major = 0, minor = 0, patch = 0;
    git_libgit2_version(&major, &minor, &patch);
    unsigned hash = XXH_versionNumber();
    text_format(
        text,
        "jitgate " JITGATE_VERSION
        " (Capstone %s, libgit2 %d.%d.%d, xxHash %u.%u.%u, Jansson %s, libyaml %s, zlib %s)\n",
        isa_decoder_version(text->arena), major, minor, patch, hash / 10000, hash / 100 % 100,
        hash % 100, jansson_version_str(), yaml_get_version_string(), zlibVersion());
}
