// `jitgate man`: the man page, in roff, from the same tables as --help.
#include "difftool/cli/help.h"
#include "difftool/cli/output.h"

// Left as they are, these would be set as typographers' marks, which a shell does not take.
static void add_line(Text *text, const char *macro, const char *line) {
    static const char *const escapes[] = {
        ['"'] = "\\(dq", ['\''] = "\\(aq", ['-'] = "\\-",  ['\\'] = "\\e",
        ['^'] = "\\(ha", ['`'] = "\\(ga",  ['~'] = "\\(ti"};
    text_format(text, "%s\\&", macro);
    for (const char *at = line; *at; at++)
        text_add(text, strchr("\"'-\\^`~", *at) ? escapes[(unsigned char)*at] : (char[]){*at, 0});
    text_add_char(text, '\n');
}

static void add_entry(Text *text, const char *name, const char *meaning) {
    add_line(text, ".TP\n.B ", name);
    add_line(text, "", meaning);
}

static void add_section(Text *text, const char *title, Definitions definitions) {
    text_format(text, ".SH %s\n", title);
    vec_each (definition, definitions) add_entry(text, definition->name, definition->meaning);
}

// "For: check, merge.", unless it is for every command.
static void add_commands(Text *text, int mask) {
    Strings names = command_names(text->arena, mask);
    if (names.count < COMMAND_COUNT)
        add_line(text, ".br\n",
                 arena_format(text->arena, "For: %s.", strings_join(text->arena, &names, ", ")));
}

static void add_formats(Text *text) {
    Strings names = format_names(text->arena, RESULT_COMPARISON);
    text_add(text, ".SH FORMATS\n");
    vec_each (name, names) {
        const Format *format = format_named(*name);
        int mask = 0;
        for (CommandId command = 0; command < COMMAND_COUNT; command++) {
            if (format_suits(format, command_result_kind(command))) mask |= 1 << command;
        }
        add_entry(text, *name, format->summary);
        add_commands(text, mask & WITH_REPORT);
    }
}

static void add_page(Text *text) {
    Arena *arena = text->arena;
    text_add(text,
             ".TH JITGATE 1 \"\" \"jitgate " JITGATE_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
             ".SH NAME\njitgate \\- " TAGLINE "\n"
             ".SH SYNOPSIS\n.B jitgate\n.I COMMAND\n.RI [ OPTION ]...\n.SH DESCRIPTION\n"
             "jitgate captures the code that the C2 compiler makes of Java methods, compares it "
             "with baselines in git,\n"
             "and says what changed, on which Java line, and why.\n"
             "Reports go to standard output or to files; progress and errors go to standard "
             "error.\n.SH COMMANDS\n");
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        add_entry(text, command_line_of(arena, command, command_table[command].usage),
                  command_table[command].summary);
    add_section(text, "TERMS", help_terms);

    text_add(text, ".SH OPTIONS\n");
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        add_entry(text, option_spelling(arena, option), option_meaning(arena, option));
        add_commands(text, option->commands);
    }
    add_entry(text, "--version", "show the version, and those of the libraries");
    add_formats(text);
    text_add(text, ".SH RULES\n");
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        add_entry(text, rule_name(rule),
                  arena_format(arena, "%s By default, a %s.", rule_summary(rule),
                               severity_name(rule_default_severity(rule))));
    add_section(text, "EXIT STATUS", help_exit_codes);
    add_section(text, "ENVIRONMENT", help_environment);
    text_add(text, ".SH FILES\n");
    add_entry(text, CONFIG_NAME,
              "the cases; looked for here and upwards, as far as the repository's root");
    add_entry(text, "baselines/PROFILE/CASE.jit", "beside it, the recorded code");
    text_add(text, ".SH EXAMPLES\n");
    for (CommandId command = 0; command < COMMAND_COUNT; command++) {
        vec_each (example, help_examples) {
            if (!concerns(example->commands, command)) continue;
            add_entry(text, command_line_of(arena, command, example->name), example->meaning);
        }
    }
    text_add(text, ".SH SEE ALSO\n.BR java (1),\n.BR git (1)\n");
}

Verdict run_man(Arena *arena, const Arguments *arguments, Error *error) {
    Text text = text_new(arena);
    add_page(&text);
    return verdict_of(output_write(arguments, &text, error));
}
