// What to offer for a word is decided here, and the file of each shell only spells it.
#include "difftool/cli/completion.h"

#include "difftool/cli/output.h"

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
    if (command == COMMAND_COMPLETION) choices.words = strings_split(arena, "bash zsh fish", " ");
    return choices;
}
