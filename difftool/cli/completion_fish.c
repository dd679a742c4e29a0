// Each option of each command is one `complete` line, under the condition that it is that command.
#include "difftool/cli/completion.h"

static const char helpers[] =
    "function _jitgate_is\n"
    "    set -l words (commandline -opc)\n"
    "    test \"$words[2]\" = \"$argv[1]\"\n"
    "end\n\n"
    "function _jitgate_file_after\n"
    "    set -l parts (string match -r '^(?:--[^=]*=)?([^=-]+=)(.*)' -- (commandline -ct))\n"
    "    and printf '%s\\n' $parts[2](__fish_complete_path \"$parts[3]\")\n"
    "end\n\n"
    "complete -c jitgate -f\n"
    "complete -c jitgate -n _jitgate_is -l version -d 'show the version'\n"
    "complete -c jitgate -n _jitgate_is -l help -d 'list the commands'\n";

static void add_description(Text *text, const char *description) {
    text_add(text, " -d '");
    for (const char *at = description; *at; at++)
        text_format(text, "%s%c", strchr("'\\", *at) ? "\\" : "", *at);
    text_add(text, "'\n");
}

static void add_choices(Text *text, Choices choices) {
    text_add(text, choices.files ? " -F" : " -f");
    if (choices.words.count)
        text_format(text, " -a '%s%s'", strings_join(text->arena, &choices.words, " "),
                    choices.file_follows ? " (_jitgate_file_after)" : "");
    if (choices.lister) text_format(text, " -a '(%s)'", choices.lister->function);
}

static void add_command(Text *text, CommandId command) {
    const char *start = arena_format(text->arena, "complete -c jitgate -n '_jitgate_is %s'",
                                     command_table[command].name);
    text_format(text, "\ncomplete -c jitgate -n _jitgate_is -a %s", command_table[command].name);
    add_description(text, command_table[command].summary);
    text_add(text, start);
    add_choices(text, choices_for_operands(text->arena, command));
    text_add_char(text, '\n');
    each_option (option, command) {
        text_format(text, "%s -l %s%s", start, option->name, option->value ? " -r" : "");
        if (option->letter) text_format(text, " -s %c", option->letter);
        if (option->value) add_choices(text, choices_for_option(text->arena, command, option));
        add_description(text, option->help);
    }
}

void completion_fish(Text *text) {
    text_add(text, "# fish completion for jitgate, written by `jitgate completion fish`.\n\n");
    for (int i = 0; i < LISTER_COUNT; i++)
        text_format(text, "function %s\n    %s\nend\n\n", listers[i].function, listers[i].pipeline);
    text_add(text, helpers);
    for (CommandId command = 0; command < COMMAND_COUNT; command++) add_command(text, command);
}
