// With no benchmarks, a project's tests are the workload, and its own packages are what to gate.
#pragma once

#include "difftool/init/project.h"

typedef struct {
    const char *name;   // "com.acme.CodecTest"
    const char *module; // its folder, or "."
} TestClass;

typedef VEC(TestClass) TestClasses;

// Patterns for the outermost packages of the main code.
Strings test_suite_patterns(const Project *project);
// By the names that Surefire looks for. The largest come first, as the likeliest to have hot code.
TestClasses test_suite_classes(const Project *project);
// Runs one class, or with NULL all. `maven` is "mvn" or the project's wrapper.
Strings test_suite_maven_command(Arena *arena, const char *maven, const TestClass *only);
