// One `case` decides what to offer. Its subject is the command, the word before the cursor and the
// current word's first character, so 'check --base '* is the value of --base, 'check '*' -' an
// option.
#include "difftool/cli/completion.h"

// `compgen -W` would expand the words, and those that come from a repository are not to be trusted.
static const char helpers[] =
    "_jitgate_offer() {\n"
    "    local word\n"
    "    while IFS= read -r word; do\n"
    "        [[ $word != \"$current\"* ]] || COMPREPLY+=(\"$(printf %q \"$word\")\")\n"
    "    done\n"
    "}\n\n"
    "_jitgate_words() { _jitgate_offer < <(printf '%s\\n' \"$@\"); }\n\n"
    "# Bash offers files itself when there is nothing else.\n"
    "_jitgate_files() { compopt -o default 2>/dev/null; }\n\n";

// Bash splits a word at '=', so "--format=j" is three words.
static const char opening[] =
    "_jitgate() {\n"
    "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} joined=\n"
    "    COMPREPLY=()\n"
    "    if [[ $current == = ]]; then\n"
    "        current='' joined=yes\n"
    "    elif [[ $previous == = ]]; then\n"
    "        previous=${COMP_WORDS[COMP_CWORD - 2]} joined=yes\n"
    "    fi\n"
    "    if [[ $joined && $previous != -* || \" ${COMP_WORDS[*]:0:COMP_CWORD} \" == *' -- '* ]]; "
    "then\n"
    "        _jitgate_files\n"
    "        return 0\n"
    "    fi\n";

static void add_case(Text *text, const char *pattern, Choices choices) {
    text_format(text, "    %s)", pattern);
    if (choices.words.count)
        text_format(text, " _jitgate_words %s;", strings_join(text->arena, &choices.words, " "));
    if (choices.file_follows) text_add(text, " compopt -o nospace 2>/dev/null;");
    if (choices.lister) text_format(text, " _jitgate_offer < <(%s);", choices.lister->function);
    if (choices.files) text_add(text, " _jitgate_files;");
    text_add(text, " ;;\n");
}

static void add_command(Text *text, CommandId command) {
    Arena *arena = text->arena;
    const char *name = command_table[command].name;
    Strings spellings = {0};
    each_option (option, command) {
        vec_push(arena, spellings, arena_format(arena, "--%s", option->name));
        if (!option->value) continue;
        Text pattern = text_new(arena);
        text_format(&pattern, "'%s --%s '*", name, option->name);
        if (option->letter) text_format(&pattern, " | '%s -%c '*", name, option->letter);
        add_case(text, pattern.data, choices_for_option(arena, command, option));
    }
    add_case(text, arena_format(arena, "'%s '*' -'", name), (Choices){spellings});
    add_case(text, arena_format(arena, "'%s '*", name), choices_for_operands(arena, command));
}

void completion_bash(Text *text) {
    Strings names = command_names(text->arena, -1);
    text_add(text, "# bash completion for jitgate, written by `jitgate completion bash`.\n\n");
    for (int i = 0; i < LISTER_COUNT; i++)
        text_format(text, "%s() { %s; }\n\n", listers[i].function, listers[i].pipeline);
    text_format(text,
                "%s%s    if ((COMP_CWORD == 1)); then\n        _jitgate_words %s --help "
                "--version\n        return 0\n    fi\n",
                helpers, opening, strings_join(text->arena, &names, " "));
    text_add(text, "    case \"${COMP_WORDS[1]} $previous ${current:0:1}\" in\n");
    for (CommandId command = 0; command < COMMAND_COUNT; command++) add_command(text, command);
    text_add(text, "    esac\n    return 0\n}\n\ncomplete -F _jitgate jitgate\n");
}
