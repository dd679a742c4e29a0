// Each command is one call of _arguments, with a specification for each spelling of each option.
#include "difftool/cli/completion.h"

// Inside single quotes, in a specification where brackets and colons have meanings.
static const char *quoted(Arena *arena, const char *string) {
    Text text = text_new(arena);
    for (const char *at = string; *at; at++) {
        if (*at == '\'') text_add(&text, "'\\'"); // with the quote itself, '\''
        if (strchr("[]:\\", *at)) text_add_char(&text, '\\');
        text_add_char(&text, *at);
    }
    return text.data;
}

static const char *action_of(Arena *arena, Choices choices) {
    const char *words = strings_join(arena, &choices.words, " ");
    if (choices.file_follows)
        return arena_format(
            arena, "{if compset -P \"*=\"; then _files; else compadd -S \"\" %s; fi}", words);
    if (choices.words.count) return arena_format(arena, "(%s)", words);
    if (choices.lister)
        return arena_format(arena, "{compadd -- ${(f)\"$(%s)\"}%s}", choices.lister->function,
                            choices.files ? " || _files" : "");
    return choices.files ? "_files" : " ";
}

static void add_command(Text *text, CommandId command) {
    Arena *arena = text->arena;
    text_format(text, "    %s)\n        _arguments -S \\\n", command_table[command].name);
    each_option (option, command) {
        // '*--method=[help]:PATTERN:action', and the same for '*-m+'.
        Text rest = text_new(arena);
        text_format(&rest, "[%s]", quoted(arena, option->help));
        if (option->value)
            text_format(&rest, ":%s:%s", quoted(arena, option->value),
                        action_of(arena, choices_for_option(arena, command, option)));
        const char *start =
            option->repeatable || option->has_sides ? "            '*" : "            '";
        text_format(text, "%s--%s%s%s' \\\n", start, option->name, option->value ? "=" : "",
                    rest.data);
        if (option->letter)
            text_format(text, "%s-%c%s%s' \\\n", start, option->letter, option->value ? "+" : "",
                        rest.data);
    }
    text_format(text, "            '*:operand:%s' ;;\n",
                action_of(text->arena, choices_for_operands(text->arena, command)));
}

void completion_zsh(Text *text) {
    text_add(text, "#compdef jitgate\n# Written by `jitgate completion zsh`.\n\n");
    for (int i = 0; i < LISTER_COUNT; i++)
        text_format(text, "%s() { %s }\n\n", listers[i].function, listers[i].pipeline);
    text_add(text, "_jitgate() {\n    local -a described=(\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        text_format(text, "        '%s:%s'\n", command_table[i].name,
                    quoted(text->arena, command_table[i].summary));
    text_add(text,
             "    )\n    if ((CURRENT == 2)); then\n        _describe command described || compadd "
             "-- --help --version\n"
             "        return\n    fi\n    shift words\n    ((CURRENT--))\n    case $words[1] in\n");
    for (CommandId command = 0; command < COMMAND_COUNT; command++) add_command(text, command);
    // The file is either loaded from fpath, or sourced.
    text_add(text, "    esac\n}\n\nif [[ $funcstack[1] == _jitgate ]]; then _jitgate \"$@\"; else "
                   "compdef _jitgate jitgate; fi\n");
}
