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
    return !text || (parse_int(text, value) && *value > 0) ||
           fail(error, "--%s takes a whole number of 1 or more, not '%s'.", option_name(option),
                text);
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

static const char *mend_for(Arena *arena, const char *spelling, const Strings *known) {
    if (is_one_of(spelling, "-X* -D*")) return "Pass a JVM flag as --jvm-arg FLAG.";
    const Option *elsewhere = option_named(after_prefix(spelling, "--"));
    if (!elsewhere) return suggest(arena, spelling, known);
    Strings names = command_names(arena, elsewhere->commands);
    return arena_format(arena, "It goes with: %s.", strings_join(arena, &names, ", "));
}

static const Option *find_option(Arena *arena, CommandId command, const char *spelling,
                                 Error *error) {
    Strings known = {0};
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (!concerns(option->commands, command)) continue;
        vec_push(arena, known, arena_format(arena, "--%s", option->name));
        if (same(spelling, vec_last(known)) ||
            (option->letter && same(spelling, (char[]){'-', option->letter, 0})))
            return option;
    }
    error_set(error, "`jitgate %s` has no option %s. %s", command_table[command].name, spelling,
              mend_for(arena, spelling, &known));
    return NULL;
}

// Takes "--name value", "--name=value", "-n value" or "-nvalue", and moves `index` to the last word
// used.
static bool read_option(Arena *arena, const Strings *words, int *index, Arguments *arguments,
                        Error *error) {
    const char *word = words->items[*index];
    const char *end = word + strcspn(word, "=");
    // Java's habit of one dash is a mistake here: -jdk is not -j with the value "dk".
    if (word[1] != '-' && !is_one_of(word, "-X* -D*") &&
        !option_named(arena_slice(arena, word + 1, end)))
        end = word + 2;
    const char *value = *end ? end + (*end == '=') : NULL;
    const Option *option =
        find_option(arena, arguments->command, arena_slice(arena, word, end), error);
    if (!option) return false;
    if (!option->value && value) return fail(error, "--%s takes no value.", option->name);
    if (option->value && !value && *index + 1 < words->count) value = words->items[++*index];
    if (option->value && (!value || !*value))
        return fail(error, "--%s needs a value: --%s %s.", option->name, option->name,
                    option->value);
    Strings *values = &arguments->values[option - option_table];
    if (values->count && option->value && !option->repeatable)
        return fail(error, "--%s is given twice. Give it once.", option->name);
    vec_push(arena, *values, value ? value : "");
    return true;
}

bool arguments_parse(Arena *arena, const Strings *words, Arguments *arguments, Error *error) {
    *arguments = (Arguments){0};
    if (!find_command(arena, words->items[0], &arguments->command, error)) return false;
    for (int i = 1; i < words->count; i++) {
        const char *word = words->items[i];
        bool takes_command = concerns(WITH_WORKLOAD, arguments->command);
        if (arguments->has_command_line || word[0] != '-' || !word[1]) {
            vec_push(arena,
                     *(arguments->has_command_line && takes_command ? &arguments->command_line
                                                                    : &arguments->operands),
                     word);
        } else if (same(word, "--")) {
            arguments->has_command_line = true;
        } else if (!read_option(arena, words, &i, arguments, error)) {
            return false;
        }
    }
    return true;
}
