// `jitgate completion`: a script for one shell. What to offer is decided here, and the file of each
// shell only spells it.
#include "difftool/cli/completion.h"

#include "difftool/cli/output.h"

static const struct {
    const char *name;
    void (*write)(Text *text);
} shells[] = {{"bash", completion_bash}, {"zsh", completion_zsh}, {"fish", completion_fish}};

const Lister listers[LISTER_COUNT] = {
    {"_jitgate_revisions", "git for-each-ref --format='%(refname:short)' 2>/dev/null"},
    {"_jitgate_cases", "sed -n 's/^ *- *name: *//p' " CONFIG_NAME " 2>/dev/null | tr -d \"\\\"'\""},
    {"_jitgate_jdks", "command jitgate jdks --format json 2>/dev/null | "
                      "sed -n 's/^ *\"version\": \"\\(.*\\)\",$/\\1/p'"},
};

Choices choices_for_option(Arena *arena, CommandId command, const Option *option) {
    if (option->choices) return (Choices){strings_split(arena, option->choices, " ")};
    Strings formats = format_names(arena, command_result_kind(command));
    switch (option->kind) {
    case IS_OTHER: break;
    case IS_FILE: return (Choices){.files = true};
    case IS_JDK: return (Choices){.files = true, .lister = &listers[LIST_JDKS]};
    case IS_REV: return (Choices){.lister = &listers[LIST_REVISIONS]};
    case IS_CASE: return (Choices){.lister = &listers[LIST_CASES]};
    case IS_RULE: return (Choices){rule_names(arena)};
    case IS_FORMAT: return (Choices){formats};
    case IS_REPORT:
        vec_each (name, formats) *name = arena_format(arena, "%s=", *name);
        return (Choices){formats, .file_follows = true};
    }
    return (Choices){0};
}

Choices choices_for_operands(Arena *arena, CommandId command) {
    Choices choices = {.files = concerns(WITH_WORKLOAD | IN(MERGE) | IN(NORMALIZE), command)};
    if (concerns(WITH_CASES | IN(MATRIX), command)) choices.lister = &listers[LIST_CASES];
    if (command != COMMAND_COMPLETION) return choices;
    for (int i = 0; i < COUNT_OF(shells); i++) vec_push(arena, choices.words, shells[i].name);
    return choices;
}

Verdict run_completion(Arena *arena, const Arguments *arguments, Error *error) {
    const char *shell = arguments->operands.count == 1 ? arguments->operands.items[0] : NULL;
    for (int i = 0; i < COUNT_OF(shells); i++) {
        if (!same(shells[i].name, shell)) continue;
        Text text = text_new(arena);
        shells[i].write(&text);
        return verdict_of(output_write(arguments, &text, error));
    }
    return misuse(arguments, error, "name one shell: bash, zsh or fish.");
}
