#include "difftool/cli/completion.h"

#include "difftool/cli/output.h"

enum { LIST_REVISIONS, LIST_CASES, LIST_JDKS };

const Lister listers[LISTER_COUNT] = {
    {"_jitgate_revisions", "git for-each-ref --format='%(refname:short)' 2>/dev/null"},
    {"_jitgate_cases", "sed -n 's/^ *- *name: *//p' " CONFIG_NAME " 2>/dev/null | tr -d \"\\\"'\""},
    {"_jitgate_jdks", "command jitgate jdks 2>/dev/null | sed '1d; s/ .*//'"},
};

Choices choices_for_option(Arena *arena, CommandId command, const Option *option) {
    const char *value = option->value;
    Choices choices = {.files = is_one_of(value, "FILE PATH JAR_OR_CLASSPATH JDK"),
                       .file_follows = same(value, "FORMAT=FILE")};
    if (strchr(value, '|')) choices.words = strings_split(arena, value, "|");
    if (same(value, "RULE")) choices.words = rule_names(arena);
    if (starts_with(value, "FORMAT"))
        choices.words = format_names(arena, command_result_kind(command));
    vec_each (word, choices.words)
        *word = arena_format(arena, "%s%s", *word, choices.file_follows ? "=" : "");
    if (same(value, "REV")) choices.lister = &listers[LIST_REVISIONS];
    if (same(value, "JDK")) choices.lister = &listers[LIST_JDKS];
    if (option == &option_table[OPTION_CASE]) choices.lister = &listers[LIST_CASES];
    return choices;
}

Choices choices_for_operands(Arena *arena, CommandId command) {
    const char *usage = command_table[command].usage;
    return (Choices){command == COMMAND_COMPLETION ? strings_split(arena, usage, "|")
                                                   : (Strings){0},
                     .files = concerns(WITH_WORKLOAD | IN(MERGE) | IN(NORMALIZE), command),
                     .lister = strstr(usage, "CASE") ? &listers[LIST_CASES] : NULL};
}

Verdict run_completion(Arena *arena, const Arguments *arguments, Error *error) {
    static const struct {
        const char *name;
        void (*write)(Text *text);
    } shells[] = {{"bash", completion_bash}, {"zsh", completion_zsh}, {"fish", completion_fish}};
    for (int i = 0; arguments->operands.count == 1 && i < COUNT_OF(shells); i++) {
        if (!same(shells[i].name, arguments->operands.items[0])) continue;
        Text text = text_new(arena);
        shells[i].write(&text);
        return verdict_of(output_write(arguments, &text, error));
    }
    return misuse(arguments, error, "name one shell: bash, zsh or fish.");
}
