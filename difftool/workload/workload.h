// What jitgate runs: a Java source file, JMH benchmarks or any command. A workload takes three
// steps, and its kind fills in each:
//
//     case_expand      one case of jitgate.yml becomes the cases that run, one for each benchmark
//     program_prepare  what is done once however often it runs, such as javac
//     launch_command   the process that runs it on a JDK, with the caller's JVM flags
//
// A kind is one file here that defines a WorkloadKind, listed in workload.c. No other folder asks
// which kind a workload is: it reads the kind's properties and calls its hooks.
#pragma once

#include "difftool/jdk/command_line.h"
#include "difftool/jdk/jdk.h"
#include "difftool/model/case.h"
#include "difftool/model/snapshot.h"
#include "difftool/os/process.h"
#include "normalizer/read/classfile.h"

// A workload that is ready to be run any number of times, on any JDK that is new enough.
typedef struct {
    Workload workload;
    // These are known only of a program that jitgate compiled itself.
    const char *scratch;      // holds the class files
    bool is_compiled;         // they were there before it was prepared
    Strings compiled_against; // if it was traced, the class files that javac took from jars
    const char *main_class;
    VEC(ClassFile) classes;
} Program;

// One run of a program.
typedef struct {
    Arena *arena;
    const Program *program;
    const Jdk *jdk;
    const char *scratch; // an empty folder for this run; under capture, each JVM logs there
    Strings flags;       // for each JVM that runs the workload's code, its own jvm_args included
    const char *driver;  // for timing: a folder with the classes of the kind's driver, or NULL
    bool avoids_compiler_blackholes; // as the run that this one is compared with had none

    // How a capture wants the code warmed up. launch_command() reads nothing from here on.
    const Snapshot *earlier; // what the result will be compared with, or NULL
    Strings lowered;         // patterns of the methods whose compile thresholds are lowered
    Strings awaited;         // patterns of the methods that a benchmark runs until C2 has them
    bool follows_calls;      // there are no patterns, so the roots and their callees are chosen
    bool is_untiered;        // C2 compiles everything, even what is otherwise left to C1

    // What a benchmark's run finds out.
    Strings roots;    // patterns of the benchmark's own methods
    Strings excluded; // the roots that @CompilerControl keeps from the compilers
    Strings trivial;  // the methods that were left to C1 for good

    // For a run that is sampled.
    bool is_sampled;
    double steady_seconds; // the processor time for which a benchmark's code must stay steady,
    double steady_from, steady_until; // and when it did, by clock_seconds()
    Strings hot; // the methods whose code the snapshot keeps, whether or not they are chosen
} Launch;

// A key of a case in jitgate.yml, and the field of Case that it fills.
typedef struct {
    const char *name;
    enum {
        KEY_TEXT,       // const char *
        KEY_NUMBER,     // int, at least 1
        KEY_LIST,       // Strings, as are the rest
        KEY_COMMAND,    // a list of words, or a line for the shell
        KEY_VARIABLES,  // a mapping, kept as "name=value"
        KEY_PARAMETERS, // the same, where a value may be a list, kept as "name=a,b" or in JSON
    } type;
    size_t offset;
} CaseKey;

struct WorkloadKind {
    // How a user asks for it. In jitgate.yml the first key does, and the others go only with that.
    const CaseKey *keys; // ends with a NULL name
    const char *suffix;  // on the command line: an operand with this ending,
    const char *option;  // or this option without its dashes; "" is the words after `--`
    const char *title;   // for messages: "--param goes only with JMH benchmarks"

    int timeout_seconds;  // unless the user sets one
    bool needs_build;     // it runs what the project's build left, so another commit must be built
    bool warms_up_itself; // it is run once as it is, never again with lower compile thresholds
    bool closes_log;      // its JVM is sure to end by itself, so an open log has been cut short
    bool is_benchmark;    // a harness calls its roots again and again, until `run` stops it
    // HotSpot's patterns for the harness's code, which lowered thresholds must leave alone.
    const char *harness_stubs;    // the methods that call the roots
    const char *harness_start_up; // the classes that only start it, separated by spaces
    // The Java source of jitgate.Driver, which repeats the work in steps (timing/Steps.java), or
    // NULL. `command` runs it if the launch has one, and it is compiled against `classpath`.
    const char *driver_source;
    const char *(*classpath)(Arena *arena, const Program *program);

    // Adds the arguments, and whatever else hands `launch->flags` to the JVM. The one required
    // hook.
    bool (*command)(const Launch *launch, Command *command, Error *error);
    // Appends the cases that `whole` stands for, each named "whole/part". By default, itself.
    bool (*expand)(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error);
    bool (*prepare)(Arena *arena, Program *program, const Jdk *jdk, Error *error);
    // Runs the command until the code is steady. By default, to its end.
    bool (*run)(Launch *launch, Command *command, Error *error);
    // Whether a method is chosen when there are no patterns. By default, the application's are.
    bool (*chooses)(const Program *program, const char *method);
    // A class's source file from the root, or NULL. By default the project's folders are searched.
    const char *(*find_source)(Arena *arena, const Program *program, const char *class_name);
};

extern const WorkloadKind *const workload_kinds[];
#define each_workload_kind(kind)                                                                   \
    for (const WorkloadKind *const *row = workload_kinds, *kind; (kind = *row); row++)

// NULL if `keys` has none of that name.
const CaseKey *case_key_find(const CaseKey *keys, const char *name);
// The value that a case has for a key, as text.
const char *case_key_value(Arena *arena, const CaseKey *key, const Case *holder);
// The kind that a key of jitgate.yml belongs to, or NULL if any case may have it.
const WorkloadKind *workload_kind_of_key(const char *name);

// Appends the cases that `whole` stands for.
bool case_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error);
// Compiles with `jdk`, if there is anything to compile. Release it with program_release().
Program *program_prepare(Arena *arena, const Workload *workload, const Jdk *jdk, Error *error);
// The same, where `classes` is a scratch folder with what that would compile. It becomes the
// program's, and is removed on a failure too.
Program *program_adopt(Arena *arena, const Workload *workload, const Jdk *jdk, const char *classes,
                       Error *error);
void program_release(Program *program);

// Whether a method is part of a benchmark harness or was generated by one. This holds whatever the
// kind, since a command may run JMH too.
bool method_is_harness(const char *method);
