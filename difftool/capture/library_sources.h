// The source of classes that are not the project's own: a library's, from its -sources.jar, and
// the JDK's, from src.zip. Nothing is downloaded.
#pragma once

#include "difftool/jdk/jdk.h"
#include "normalizer/base/map.h"

// Set `arena` and `jdk`. Each archive is opened when it is first needed, and only once.
typedef struct {
    Arena *arena;
    const Jdk *jdk; // that ran the classes; NULL if it is not known
    Map shelves;    // a jar's path, to the archives that may have its sources
    Map archives;   // by their paths
} LibrarySources;

typedef struct {
    const char *path; // from the root of its packages: "com/acme/Codec.java"
    Text text;
} LibraryFile;

// `jar` is where the JVM found the class, or NULL for one of the JDK's.
bool library_sources_find(LibrarySources *sources, const char *jar, const char *class_name,
                          LibraryFile *file);
void library_sources_close(LibrarySources *sources);
