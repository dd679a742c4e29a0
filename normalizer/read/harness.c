#include "normalizer/read/harness.h"

#define SCORE "([0-9]+[.,][0-9]{3}|\xe2\x89\x88 [^ ]+)" // or "about", and a power of ten
#define UNIT "(ops/[mun]?(s|min)|[mun]?s/op)"
#define RESULT SCORE " ([^ ]{1,3}\\(99[.,]9%\\) " SCORE " )?" UNIT

// Whatever follows a message is glued to it, so each pattern says exactly where its message ends.
static const char messages[] =
    "# JMH (version: [0-9.]+(-SNAPSHOT)?|[0-9.]+(-SNAPSHOT)? \\(released [^)]*\\))"
    "|# VM version: JDK [^,]*,( [^,]* VM,| VM) [0-9][0-9._+]*(-[a-zA-Z]+[0-9.+]*|-[0-9]+)*"
    "|# VM invoker: [^#;']*[/\\\\]java(\\.exe)?"
    "|# VM options: (<none>|-[^ ]+( -[^ ]+)*)"
    "|# Blackhole mode: [a-z +-]*(\\([^)]*\\))?"
    "|# (Warmup|Measurement): (<none>|[0-9]+ iterations, [^#;]{1,16} each)"
    "|# Timeout: [0-9]+ [a-z]+ per iteration"
    "|# Threads: [0-9]+ threads?(, will synchronize iterations)?"
    "|# Benchmark mode: [A-Za-z ]+(, (ops/time|time/op))?"
    "|# Benchmark: [^][ ';,#()]+"
    "|# Parameters: \\([^)]*\\)"
    "|# Run progress: [0-9.,]+% complete, ETA (N/A|[0-9:]{8})"
    "|# (Warmup )?Fork: (N/A, test runs in the (existing|host) VM|[0-9]+ of [0-9]+)"
    "|(# Warmup )?Iteration +[0-9]+: ?(" RESULT ")?"
    "|(  )?" RESULT "( \\[Average\\])?"
    "|\\[Loaded [^]]*\\]"
    "|Result \"[^\"]*\":"
    "|(  )?\\(min, avg, max\\) = \\([^)]*\\), stdev = " SCORE
    "|(  )?CI \\(99[.,]9%\\): \\[[^]]*\\] \\(assumes normal distribution\\)";

// Far quicker than the pattern, and true of every line that it matches.
static bool may_have_message(const Harness *harness, const char *line) {
    for (const char *at = line; (at = strpbrk(at, "#/I[\"")); at++) {
        if (*at == '#' && at[1] == ' ' && at[2] >= 'A' && at[2] <= 'Z') return true;
        if (*at == '/' &&
            (starts_with(at, "/op") || (at - line > 2 && starts_with(at - 3, "ops/"))))
            return true;
        if (starts_with(at, "Iteration ") || starts_with(at, "[Loaded ") ||
            starts_with(at, "I (99") || starts_with(at, "\":"))
            return true;
    }
    return harness->is_compiled && strstr(line, "(min, avg"); // which follows other messages
}

// "size = 16, kind = a" becomes "/size=16,kind=a", as in the name of a case.
static void add_parameters(Harness *harness, const char *list) {
    Text name = text_new(harness->arena);
    text_format(&name, "%.*s/", (int)strcspn(harness->benchmark, "/"), harness->benchmark);
    for (const char *at = list; at[0] && at[1]; at++) {
        if (*at != ' ' || (at[1] != '=' && at[-1] != '=' && at[-1] != ','))
            text_add_char(&name, *at);
    }
    harness->benchmark = name.data;
}

static void take_note(Harness *harness, const char *message, bool is_whole_line) {
    const char *benchmark = after_prefix(message, "# Benchmark: "),
               *parameters = after_prefix(message, "# Parameters: (");
    if (starts_with(message, "# VM version: ")) harness->vm_version = message;
    if (benchmark && is_whole_line) harness->benchmark = benchmark;
    if (parameters && harness->benchmark) add_parameters(harness, parameters);
    if (strstr(message, "Fork: ")) harness->forks++;
    if (starts_with(message, "# Fork: N/A")) harness->is_unforked = true;
}

static bool is_in_string_constant(const char *line, const regmatch_t *match) {
    const char *open = strstr(line, "oop(\"");
    return open && open - line < match->rm_so && strstr(line + match->rm_eo, "\")");
}

bool harness_remove(Harness *harness, char *line) {
    enum { LONGEST_LINE = 4096 }; // the pattern takes too long over lines that no dump has
    if (!may_have_message(harness, line) || strlen(line) > LONGEST_LINE) return false;
    if (!harness->is_compiled)
        harness->is_compiled = regcomp(&harness->messages, messages, REG_EXTENDED) == 0;
    bool ends_in_one = false;
    regmatch_t match;
    while (harness->is_compiled && regexec(&harness->messages, line, 1, &match, 0) == 0 &&
           !is_in_string_constant(line, &match)) {
        char *start = line + match.rm_so, *end = line + match.rm_eo;
        ends_in_one = !*end;
        if (*start == '#')
            take_note(harness, arena_slice(harness->arena, start, end), start == line && !*end);
        memmove(start, end, strlen(end) + 1);
    }
    return ends_in_one;
}

void harness_finish(Harness *harness) {
    if (harness->is_compiled) regfree(&harness->messages);
    harness->is_compiled = false;
}
