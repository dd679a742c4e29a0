#include "difftool/cli/arguments.h"

#include "difftool/text/suggest.h"

#define AS_COMMAND_ROW(enumerator, name, function, usage, summary) {name, usage, summary},
const Subcommand command_table[COMMAND_COUNT] = {COMMANDS(AS_COMMAND_ROW)};

#define AS_OPTION_ROW(enumerator, ...) {__VA_ARGS__},
const Option option_table[OPTION_COUNT] = {OPTIONS(AS_OPTION_ROW)};

Strings command_names(Arena *arena, int mask) {
    Strings names = {0};
    for (CommandId command = 0; command < COMMAND_COUNT; command++) {
        if (concerns(mask, command)) vec_push(arena, names, command_table[command].name);
    }
    return names;
}

const char *option_name(OptionId option) { return option_table[option].name; }

const char *option_value(const Arguments *arguments, OptionId option) {
    return arguments->values[option].count ? vec_last(arguments->values[option]) : NULL;
}

bool option_number(const Arguments *arguments, OptionId option, int *value, Error *error) {
    const char *text = option_value(arguments, option);
    if (!text || (parse_int(text, value) && *value > 0)) return true;
    return fail(error, "--%s takes a whole number of 1 or more, not '%s'.", option_name(option),
                text);
}

bool arguments_check_choices(Arena *arena, const Arguments *arguments, Error *error) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const char *value = option_value(arguments, id), *choices = option_table[id].choices;
        if (!value || !choices || is_one_of(value, choices)) continue;
        Strings words = strings_split(arena, choices, " ");
        const char *last = words.items[--words.count];
        return fail(error, "--%s takes %s or %s, not '%s'.", option_name(id),
                    strings_join(arena, &words, ", "), last, value);
    }
    return true;
}

Verdict misuse(const Arguments *arguments, Error *error, const char *problem) {
    const char *name = command_table[arguments->command].name;
    error_set(error, "%s\nusage: jitgate %s %s\nSee `jitgate %s --help`.", problem, name,
              command_table[arguments->command].usage, name);
    return VERDICT_UNKNOWN;
}

static bool find_command(Arena *arena, const char *word, CommandId *command, Error *error) {
    for (*command = 0; *command < COMMAND_COUNT; (*command)++) {
        if (same(command_table[*command].name, word)) return true;
    }
    Strings names = command_names(arena, -1);
    if (*word == '-') {
        Strings alone = strings_split(arena, "--help --version", " ");
        return fail(error, "the command comes first, before options such as %s. Without one: %s",
                    word, suggest(arena, word, &alone));
    }
    return fail(error, "there is no command '%s'. %s", word, suggest(arena, word, &names));
}

// By its long name, whichever commands have it.
static const Option *option_named(const char *name) {
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (same(option->name, name)) return option;
    }
    return NULL;
}

static bool is_jvm_flag(const char *word) { return is_one_of(word, "-X* -D*"); }

// `spelling` is "--name" or "-n".
static const Option *find_option(Arena *arena, CommandId command, const char *spelling,
                                 Error *error) {
    Strings known = {0};
    each_option (option, command) {
        bool is_its_letter = option->letter && same(spelling, (char[]){'-', option->letter, 0});
        vec_push(arena, known, arena_format(arena, "--%s", option->name));
        if (same(spelling, vec_last(known)) || is_its_letter) return option;
    }

    const char *fix = suggest(arena, spelling, &known);
    if (is_jvm_flag(spelling)) fix = "Pass a JVM flag as --jvm-arg FLAG.";
    const Option *elsewhere = option_named(after_prefix(spelling, "--"));
    if (elsewhere) {
        Strings names = command_names(arena, elsewhere->commands);
        fix = arena_format(arena, "It goes with: %s.", strings_join(arena, &names, ", "));
    }
    error_set(error, "`jitgate %s` has no option %s. %s", command_table[command].name, spelling,
              fix);
    return NULL;
}

// Takes "--name value", "--name=value", "-n value" or "-nvalue", and moves `index` to the last word
// used.
static bool read_option(Arena *arena, const Strings *words, int *index, Arguments *arguments,
                        Error *error) {
    const char *word = words->items[*index];
    const char *end = word + strcspn(word, "=");
    // Java's habit of one dash is a mistake here: -jdk is not -j with the value "dk".
    bool is_long =
        word[1] == '-' || is_jvm_flag(word) || option_named(arena_slice(arena, word + 1, end));
    if (!is_long) end = word + 2;
    const char *spelling = arena_slice(arena, word, end);
    const Option *option = find_option(arena, arguments->command, spelling, error);
    if (!option) return false;

    Strings *values = &arguments->values[option - option_table];
    const char *value = *end == '=' ? end + 1 : end;
    if (option->value) {
        if (!*end && *index + 1 < words->count) value = words->items[++*index];
        if (!*value)
            return fail(error, "--%s needs a value: --%s %s.", option->name, option->name,
                        option->value);
        bool has_sides = option->has_sides && arguments->command == COMMAND_DIFF;
        if (has_sides && values->count == 2)
            return fail(error,
                        "--%s is given three times. Give the old one and the new, and "
                        "separate the entries of each with ':'.",
                        option->name);
        if (values->count && !option->repeatable && !has_sides)
            return fail(error, "--%s is given twice. Give it once.", option->name);
    } else if (*end) {
        return fail(error, "--%s takes no value.", option->name);
    }
    vec_push(arena, *values, value);
    return true;
}

bool arguments_parse(Arena *arena, const Strings *words, Arguments *arguments, Error *error) {
    *arguments = (Arguments){0};
    if (!find_command(arena, words->items[0], &arguments->command, error)) return false;
    // Where no workload can follow it, "--" only ends the options.
    bool runs_workload = concerns(WITH_WORKLOAD, arguments->command);
    Strings *after_dashes = runs_workload ? &arguments->command_line : &arguments->operands;
    // The words after a mistake are read too, since they may say where its report is to go.
    bool is_valid = true;
    Error later;
    for (int i = 1; i < words->count; i++) {
        const char *word = words->items[i];
        if (arguments->has_command_line) {
            vec_push(arena, *after_dashes, word);
        } else if (same(word, "--")) {
            arguments->has_command_line = true;
        } else if (word[0] != '-' || same(word, "-")) {
            vec_push(arena, arguments->operands, word);
        } else if (!read_option(arena, words, &i, arguments, is_valid ? error : &later)) {
            is_valid = false;
        }
    }
    return is_valid;
}
