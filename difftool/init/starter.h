// What `init` does. It reads the project's files, and proposes a gate:
//
//     project      lists the files
//     starter      finds the build and its workloads; with
//       test_suite   the commands and packages of a project that has only tests,
//       modules      the flags that benchmarks need for the JDK's modules, and
//       licence      the header that the project's licence check wants
//     starter_text writes jitgate.yml
//
// Once the project is built, that config's cases are tried, to see what a check would cost:
//
//     tryout       runs as many as there is time for, the most unlike first
//     hot_code     says which lines have a case's work
//     pick         keeps those that cover the most of that within a budget
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    const char *name;
    const char *key, *value; // "jmh" and a class path, or "source" and a file
    Strings command;         // instead of a value
    const char *include;     // or NULL
    Strings only, methods, jvm_args;
} StarterCase;

typedef struct {
    const char *found; // "a Maven project with JMH benchmarks"
    const char *build; // the command that builds it, or NULL
    VEC(StarterCase) cases;
    bool is_example;   // nothing was found, and the case only shows the form
    bool spares_maven; // the tests run in a JVM of their own, so Maven's needs no C2
    int benchmarks;    // as many as the sources show
    Strings notes;     // sentences on what was done for this project, and why

    Strings header;              // the lines of the licence comment for jitgate.yml
    const char *baseline_header; // or NULL
    const char *summary;         // a comment on how the cases were picked, or NULL
} Starter;

// What the command line says.
typedef struct {
    Strings methods, jvm_args; // for each case
    const char *jmh, *include; // the benchmarks, in place of those that would be found; or NULL
    int release;               // of the JDK that builds and runs them; 0 if there is none
    bool splits_tests;         // Maven's suite is followed by a case for each of its classes
} StarterOptions;

// Of the project in the current folder.
Starter starter_for(Arena *arena, const StarterOptions *options);
Text starter_text(Arena *arena, const Starter *starter);
