// The Java, Kotlin, Scala and Groovy files of a project, in any of the Maven and Gradle layouts.
#pragma once

#include "normalizer/base/map.h"
#include "normalizer/base/text.h"

// Set `arena` and `root`. The folders are listed when first needed.
typedef struct {
    Arena *arena;
    const char *root;
    Strings source_roots;   // more folders to search, from the root: other modules, generated code
    Map listed;             // the folders
    Map by_stem, by_folder; // a file's name without its ending, or its folder's name, to Strings
    Map outlines;           // what each file that had to be read declares
} SourceTree;

// These give paths relative to the root, with main code before tests and other source sets.
// The files that may hold a class. Modules can each have a class of the same name.
Strings source_tree_files_of(SourceTree *tree, const char *class_name);
// The files whose paths end in `tail`.
Strings source_tree_files_ending(SourceTree *tree, const char *tail);
// Whether a file is below src/main/java, or the like for another language.
bool source_is_main_code(const char *path);
