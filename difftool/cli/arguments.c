#include "difftool/cli/arguments.h"

#include "difftool/suggest.h"

#define AS_COMMAND_ROW(enumerator, name, function, usage, summary) {name, usage, summary},
static const struct { const char *name, *usage, *summary; } commands[] = {COMMANDS(AS_COMMAND_ROW)};

typedef struct {
    const char *name;
    char letter;
    const char *value;
    bool repeatable;
    int commands;
    const char *help;
} Option;

#define AS_OPTION_ROW(enumerator, ...) {__VA_ARGS__},
static const Option options[] = {OPTIONS(AS_OPTION_ROW)};

static bool applies(const Option *option, CommandId command) {
    return option->commands & (1 << command);
}

const char *command_name(CommandId command) { return commands[command].name; }

const char *option_name(OptionId option) { return options[option].name; }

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
    const char *name = commands[arguments->command].name;
    error_set(error, "%s\nusage: jitgate %s %s\nSee `jitgate %s --help`.", problem, name,
              commands[arguments->command].usage, name);
    return VERDICT_UNKNOWN;
}

static bool find_command(Arena *arena, const char *word, CommandId *command, Error *error) {
    Strings names = {0};
    for (*command = 0; *command < COMMAND_COUNT; (*command)++) {
        if (same(commands[*command].name, word)) return true;
        vec_push(arena, names, commands[*command].name);
    }
    return fail(error, "there is no command '%s'. %s", word, suggest(arena, word, &names));
}

static const Option *find_option(Arena *arena, CommandId command, const char *spelling,
                                 Error *error) {
    Strings known = {0};
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!applies(option, command)) continue;
        vec_push(arena, known, arena_format(arena, "--%s", option->name));
        if (same(spelling, vec_last(known)) ||
            (option->letter && same(spelling, (char[]){'-', option->letter, 0})))
            return option;
    }
    const char *mend = is_one_of(spelling, "-X* -D*") ? "Pass a JVM flag as --jvm-arg FLAG."
                                                      : suggest(arena, spelling, &known);
    error_set(error, "`jitgate %s` has no option %s. %s", commands[command].name, spelling, mend);
    return NULL;
}

// Takes "--name value", "--name=value", "-n value" or "-nvalue", and moves `index` to the last word
// used.
static bool read_option(Arena *arena, const Strings *words, int *index, Arguments *arguments,
                        Error *error) {
    const char *word = words->items[*index];
    const char *end =
        word + (word[1] == '-' || is_one_of(word, "-X* -D*") ? strcspn(word, "=") : 2);
    const char *value = *end ? end + (*end == '=') : NULL;
    const Option *option =
        find_option(arena, arguments->command, arena_slice(arena, word, end), error);
    if (!option) return false;
    if (!option->value && value) return fail(error, "--%s takes no value.", option->name);
    if (option->value && !value && *index + 1 < words->count) value = words->items[++*index];
    if (option->value && (!value || !*value))
        return fail(error, "--%s needs a value: --%s %s.", option->name, option->name,
                    option->value);
    Strings *values = &arguments->values[option - options];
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
        bool takes_command = WITH_WORKLOAD & (1 << arguments->command);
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

static void add_terms(Text *text, int commands_shown) {
    if (commands_shown & WITH_WORKLOAD)
        text_add(text, "\nWORKLOAD is File.java, --jmh JAR_OR_CLASSPATH [REGEX], --case NAME, or "
                       "-- COMMAND ARG...\n");
    if (commands_shown & (IN(EXPLAIN) | IN(DIFF) | IN(NORMALIZE)))
        text_add(text, "\nINPUT is a snapshot, a baseline, a [MachCode] hex dump, REV:PATH in git, "
                       "or - for standard input.\n");
    if (commands_shown & WITH_RANGES)
        text_add(text, "\nHere a JDK may also be a folder of JDKs, or a range such as 17..25.\n");
    text_add(text, "\nExit codes: 0 no regression, 1 regression, 2 could not tell.\n");
}

void help_overview(Text *text) {
    text_add(text, "jitgate fails a build when HotSpot's machine code for it gets worse.\n\nusage: "
                   "jitgate COMMAND [OPTION]...\n\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        text_format(text, "  %-11s%s\n", commands[i].name, commands[i].summary);
    text_add(text, "\n`jitgate COMMAND --help` shows a command's options; `jitgate --version`, the "
                   "version.\n");
    add_terms(text, 0);
}

void help_for_command(Text *text, CommandId command) {
    text_format(text, "jitgate %s: %s\n\nusage: jitgate %s %s\n\n", commands[command].name,
                commands[command].summary, commands[command].name, commands[command].usage);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!applies(option, command)) continue;
        const char *spelling =
            arena_format(text->arena, "%s--%s %s",
                         option->letter ? (char[]){'-', option->letter, ',', ' ', 0} : "    ",
                         option->name, option->value ? option->value : "");
        text_format(text, "  %-30s %s%s\n", spelling, option->help,
                    option->repeatable ? " (repeatable)" : "");
    }
    add_terms(text, 1 << command);
}
