// The Java lines that a snapshot's code came from. Any file or line may be missing.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    int number;
    const char *text;
} SourceLine;

typedef struct {
    const char *path;
    Strings classes;
    VEC(SourceLine) lines; // those of the methods that have code, in order
    bool is_library;       // it is from a -sources.jar or the JDK's src.zip; not saved
} SourceFile;

typedef VEC(SourceFile) Sources;

// The file that holds a method's class: the real path if it is known, or else the likely name.
const char *sources_path(Arena *arena, const Sources *sources, const char *method);
// The text of a line in that file, or NULL.
const char *sources_line(const Sources *sources, const char *method, int line);
// Whether that file is from a library's jar or the JDK.
bool sources_are_librarys(const Sources *sources, const char *method);
