// Shorthand for building the command line of a JDK's tool.
#pragma once

#include "normalizer/base/text.h"

// Appends each argument as it is: add_arguments(arena, &line, "-cp", classpath).
#define add_arguments(arena, line, ...)                                                            \
    strings_append(                                                                                \
        arena, line,                                                                               \
        &(Strings){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))})

// Appends the words between spaces. For literals only: a user's text may hold a space.
static inline void add_words(Arena *arena, Strings *line, const char *words) {
    Strings more = strings_split(arena, words, " ");
    strings_append(arena, line, &more);
}
