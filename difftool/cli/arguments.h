// The command line. One table of commands and one of options drive parsing, --help, the man page
// and the completions, so a new option is a row here and the code that reads it.
//
// main.c parses the words into Arguments and calls the command's function, which is in the file of
// its name. That makes plans and snapshots of the arguments (setup.h), has a library do the work,
// and hands the result to output.h, through which everything is printed.
#pragma once

#include "difftool/model/report.h"
#include "normalizer/base/error.h"

// X(enumerator, name, function, usage, summary)
#define COMMANDS(X)                                                                                \
    X(INIT, "init", run_init, "[--dry-run] [--budget SECONDS] [REGEX]",                            \
      "propose a gate, and write its jitgate.yml")                                                 \
    X(RECORD, "record", run_record, "[--jdk JDK]... [CASE]...", "write baselines/")                \
    X(CHECK, "check", run_check,                                                                   \
      "[--jdk JDK]... [--base REV | --against REV] [--shard I/N] [CASE]...",                       \
      "run the cases, and fail if their code got worse")                                           \
    X(MERGE, "merge", run_merge, "REPORT.json...", "join shards into one report and exit code")    \
    X(EXPLAIN, "explain", run_explain, "INPUT | [--jdk JDK] WORKLOAD",                             \
      "say what the JIT did, and why")                                                             \
    X(DIFF, "diff", run_diff,                                                                      \
      "OLD NEW | --jdk A --jdk B WORKLOAD | --classpath A --classpath B WORKLOAD",                 \
      "compare two inputs, or one workload on two JDKs or class paths")                            \
    X(BISECT, "bisect", run_bisect,                                                                \
      "--jdk JDK... [--flags] WORKLOAD | --commits GOOD..BAD WORKLOAD",                            \
      "find the JDK, the commit or the flags that changed the code")                               \
    X(MATRIX, "matrix", run_matrix, "--jdk JDK... [WORKLOAD | CASE...]",                           \
      "tabulate methods by JDKs")                                                                  \
    X(CAPTURE, "capture", run_capture, "[--jdk JDK] -o FILE WORKLOAD",                             \
      "run a workload, and save a snapshot")                                                       \
    X(NORMALIZE, "normalize", run_normalize, "INPUT", "print the canonical listing")               \
    X(JDKS, "jdks", run_jdks, "", "list the JDKs on this machine")                                 \
    X(COMPLETION, "completion", run_completion, "bash|zsh|fish", "print a shell's completions")    \
    X(MAN, "man", run_man, "", "print the man page")

#define AS_COMMAND(enumerator, ...) COMMAND_##enumerator,
typedef enum { COMMANDS(AS_COMMAND) COMMAND_COUNT } CommandId;

// Sets of commands, as masks. -1 is every command.
#define IN(command) (1 << COMMAND_##command)
#define WITH_RANGES (IN(BISECT) | IN(MATRIX))
#define WITH_WORKLOAD (IN(EXPLAIN) | IN(DIFF) | IN(CAPTURE) | WITH_RANGES)
#define WITH_CASES (IN(RECORD) | IN(CHECK))
#define WITH_REPORT (IN(CHECK) | IN(MERGE) | IN(EXPLAIN) | IN(DIFF) | IN(JDKS) | WITH_RANGES)
#define WITH_DIFFS (IN(CHECK) | IN(MERGE) | IN(DIFF) | IN(BISECT))
#define MEASURING (IN(CHECK) | IN(DIFF) | IN(EXPLAIN) | WITH_RANGES)
#define WITHOUT_OPERANDS (IN(JDKS) | IN(MAN))
#define WITH_CONFIG (WITH_WORKLOAD | WITH_CASES)
#define RUNNING (WITH_CONFIG | IN(INIT))

// What an option's value is, as far as a shell can complete it.
typedef enum {
    IS_OTHER,
    IS_FILE,
    IS_JDK,
    IS_REV,
    IS_CASE,
    IS_RULE,
    IS_FORMAT,
    IS_REPORT
} ValueKind;

// X(enumerator, the fields of an Option)
#define OPTIONS(X)                                                                                 \
    X(JDK, "jdk", 0, "JDK", true, RUNNING,                                                         \
      "a JDK's folder, its java, or a version such as 21 or 21.0.5", IS_JDK)                       \
    X(METHOD, "method", 'm', "PATTERN", true, WITH_WORKLOAD | IN(NORMALIZE) | IN(INIT),            \
      "choose methods: com.acme.Codec::decode, Codec::*, com.acme.*")                              \
    X(JVM_ARG, "jvm-arg", 0, "ARG", true, RUNNING, "pass a flag to the JVM")                       \
    X(JMH, "jmh", 0, "JAR_OR_CLASSPATH", false, WITH_WORKLOAD | IN(INIT),                          \
      "run JMH benchmarks; a REGEX after it filters them", IS_FILE, .has_sides = true)             \
    X(PARAM, "param", 'p', "NAME=VALUE,...", true, WITH_WORKLOAD, "override a JMH @Param")         \
    X(CLASSPATH, "classpath", 0, "PATH", false, WITH_WORKLOAD,                                     \
      "libraries for File.java, or to put before a JMH jar's own", IS_FILE, .has_sides = true)     \
    X(ENCODING, "encoding", 0, "NAME", false, WITH_WORKLOAD, "File.java's, if it is not UTF-8")    \
    X(CASE, "case", 0, "NAME", false, WITH_WORKLOAD, "run a case of jitgate.yml", IS_CASE)         \
    X(CONFIG, "config", 0, "FILE", false, WITH_CONFIG,                                             \
      "use this jitgate.yml, and the baselines beside it", IS_FILE)                                \
    X(DRY_RUN, "dry-run", 0, NULL, false, IN(INIT), "show the file, and do not write it")          \
    X(BUDGET, "budget", 0, "SECONDS", false, IN(INIT),                                             \
      "keep the cases that cover the most hot code in a check this long")                          \
    X(EXPLORE, "explore", 0, "SECONDS", false, IN(INIT),                                           \
      "how long to try cases (default: three times the budget, or 10)")                            \
    X(BASE, "base", 0, "REV", false, IN(CHECK), "read the baselines from a git revision", IS_REV)  \
    X(AGAINST, "against", 0, "REV", false, IN(CHECK),                                              \
      "build and run a git revision, and compare with that", IS_REV)                               \
    X(SHARD, "shard", 0, "I/N", false, IN(CHECK), "run only the I-th of N shares of the cases")    \
    X(CACHE, "cache", 0, "DIR", false, WITH_CASES | IN(DIFF),                                      \
      "keep captures there, and reuse those whose inputs have not changed", IS_FILE)               \
    X(COMMITS, "commits", 0, "GOOD..BAD", false, IN(BISECT), "search a range of commits")          \
    X(BUILD, "build", 0, "COMMAND", false, IN(BISECT),                                             \
      "build each commit with this, instead of jitgate.yml's")                                     \
    X(FLAGS, "flags", 0, NULL, false, IN(BISECT),                                                  \
      "find flags that give the second JDK the first one's code")                                  \
    X(RULE, "rule", 0, "RULE", false, IN(BISECT), "search for this rule alone", IS_RULE)           \
    X(FIX, "fix", 0, NULL, false, IN(BISECT), "search for where the code got better")              \
    X(OWN_JAVAC, "own-javac", 0, NULL, false, IN(BISECT),                                          \
      "compile File.java with each JDK, not once with the oldest")                                 \
    X(EVERY, "every-release", 0, NULL, false, IN(BISECT),                                          \
      "run every update release, instead of halving")                                              \
    X(FRESH, "fresh", 0, NULL, false, IN(BISECT),                                                  \
      "ignore the captures that earlier searches left")                                            \
    X(INSTALL, "install", 0, NULL, false, WITH_RANGES,                                             \
      "install missing JDKs from conda-forge into the user's cache")                               \
    X(MEASURE, "measure", 0, NULL, false, MEASURING,                                               \
      "time both sides; for explain, sample where the time goes")                                  \
    X(NO_MEASURE, "no-measure", 0, NULL, false, MEASURING,                                         \
      "do not measure, whatever jitgate.yml says")                                                 \
    X(JOBS, "jobs", 'j', "N", false, RUNNING | IN(NORMALIZE),                                      \
      "how many cases or threads run at once (default: one for each processor)")                   \
    X(TIMEOUT, "timeout", 0, "SECONDS", false, RUNNING,                                            \
      "the time limit for one run of a workload")                                                  \
    X(ASM, "asm", 0, NULL, false, IN(EXPLAIN) | IN(DIFF) | IN(CHECK) | IN(MERGE),                  \
      "show all of the machine code")                                                              \
    X(ALL, "all", 0, NULL, false, IN(EXPLAIN),                                                     \
      "show every method's page, and the calls inside the JDK")                                    \
    X(ALL_BODIES, "all-bodies", 0, NULL, false, IN(EXPLAIN) | IN(NORMALIZE),                       \
      "show every compilation in a dump, not only each method's best")                             \
    X(PAIR, "pair", 0, "OLD=NEW", true, IN(DIFF), "compare two methods whose names differ")        \
    X(FORMAT, "format", 0, "FORMAT", false, WITH_REPORT, "the kind of report", IS_FORMAT)          \
    X(REPORT, "report", 0, "FORMAT=FILE", true, WITH_REPORT,                                       \
      "write another report, from the same run", IS_REPORT)                                        \
    X(OUTPUT, "output", 'o', "FILE", false,                                                        \
      WITH_REPORT | IN(CAPTURE) | IN(NORMALIZE) | IN(COMPLETION) | IN(MAN),                        \
      "write to a file instead of standard output", IS_FILE)                                       \
    X(COLOR, "color", 0, "auto|always|never", false, WITH_REPORT | IN(NORMALIZE),                  \
      "auto colours a terminal, unless NO_COLOR is set", .choices = "auto always never")           \
    X(WIDTH, "width", 0, "COLUMNS", false, WITH_DIFFS,                                             \
      "the text's width (default: the terminal's)")                                                \
    X(LAYOUT, "layout", 0, "auto|side|unified", false, WITH_DIFFS,                                 \
      "auto shows code side by side from 120 columns", .choices = "auto side unified")             \
    X(SYNTAX, "syntax", 0, "intel|att", false, WITH_DIFFS | IN(EXPLAIN) | IN(NORMALIZE),           \
      "how x86-64 instructions are written", .choices = "intel att")                               \
    X(QUIET, "quiet", 'q', NULL, false, RUNNING, "print no progress")                              \
    X(HELP, "help", 'h', NULL, false, -1, "show this text")

#define AS_OPTION(enumerator, ...) OPTION_##enumerator,
typedef enum { OPTIONS(AS_OPTION) OPTION_COUNT } OptionId;

typedef struct {
    const char *name, *usage, *summary;
} Subcommand;

typedef struct {
    const char *name;
    char letter;       // of its short name, or 0
    const char *value; // as the help shows it; NULL for a flag
    bool repeatable;
    int commands;
    const char *help;
    ValueKind kind;
    const char *choices; // the only values that it takes, between spaces; or NULL
    bool has_sides;      // `diff` takes it twice: for the old side, and then for the new
} Option;

extern const Subcommand command_table[COMMAND_COUNT];
extern const Option option_table[OPTION_COUNT];

static inline bool concerns(int mask, CommandId command) { return mask & (1 << command); }
Strings command_names(Arena *arena, int mask);

// Visits each option of one command.
#define each_option(option, command)                                                               \
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++)      \
        if (concerns(option->commands, command))

typedef struct {
    CommandId command;
    Strings values[OPTION_COUNT]; // a flag has "" for each time it was given
    Strings operands;
    bool has_command_line; // there was a "--"
    Strings command_line;  // what followed it, for a command that runs a workload
} Arguments;

// Each command returns its exit code. With VERDICT_UNKNOWN it may leave a message in `error`.
typedef Verdict CommandFunction(Arena *arena, const Arguments *arguments, Error *error);
#define AS_DECLARATION(enumerator, name, function, ...) CommandFunction function;
COMMANDS(AS_DECLARATION)

// `words` starts with the command's name.
bool arguments_parse(Arena *arena, const Strings *words, Arguments *arguments, Error *error);
// Fails if an option that has `choices` was given another value.
bool arguments_check_choices(Arena *arena, const Arguments *arguments, Error *error);
const char *option_name(OptionId option);
// The option's value, or NULL if it was not given.
const char *option_value(const Arguments *arguments, OptionId option);
// Leaves `value` alone if the option was not given.
bool option_number(const Arguments *arguments, OptionId option, int *value, Error *error);
// Sets the error to the problem followed by the command's usage, and returns VERDICT_UNKNOWN.
Verdict misuse(const Arguments *arguments, Error *error, const char *problem);
