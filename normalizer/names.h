// Java names. A method's name is always "package.Class::method", and its signature is kept apart.
#pragma once

#include "normalizer/base/text.h"

// Removes what differs from run to run: addresses, and the numbers of lambda classes.
char *name_without_noise(Arena *arena, const char *start, const char *end);
// A class name, slashed or dotted, in its stable dotted form.
char *name_of_class(Arena *arena, const char *start, const char *end);
// "com/acme/Codec" for "com.acme.Codec".
const char *name_with_slashes(Arena *arena, const char *name);
// "[I" becomes "int[]", and "[Ljava/lang/String;" becomes "java.lang.String[]".
const char *name_of_type(Arena *arena, const char *name);

typedef enum {
    TYPES_SIMPLE,      // "(byte[], Entry)"
    TYPES_WITH_RESULT, // "(byte[], Entry) returning int"
    TYPES_IN_FULL,     // "(byte[], java.util.Map$Entry) returning int"
} TypeDetail;

// The method descriptor that `text` starts with, as Java has it, or NULL. `end` may be NULL.
const char *name_parameter_list(Arena *arena, const char *text, TypeDetail detail,
                                const char **end);
// The text with each method's descriptor as Java has it: "K::mix(int[])" for "K::mix([I)V".
const char *name_in_java(Arena *arena, const char *text);
// Splits a method as a compile log's events spell it, "com/acme/Codec decode ([B)I". Returns false
// for NULL or any other text.
bool name_parse_logged(Arena *arena, const char *text, const char **name, const char **signature);

const char *name_class_part(Arena *arena, const char *method);
const char *name_method_part(const char *method);
// Drops the package: "Codec::decode", "String[]".
const char *name_without_package(const char *name);
// A class as its own source calls it: "Pair" for "com.acme.Codec$Pair".
const char *name_in_source(const char *class_name);
// Drops the numbers that javac hands out in source order: "K$1::lambda$run$0" gives
// "K$::lambda$run$".
const char *name_without_ordinals(Arena *arena, const char *name);

// Finds a stub's own name in any release's spelling of it, and sets `end`: "sin" in "Stub::sin+8",
// in JDK 26's "Stub::Stub Generator sin_stub" and in 27's "Stub::sin_stub (stub gen)".
const char *name_of_stub(const char *text, const char **end);

bool name_is_jdk(const char *name);
// Whether the class was generated at run time, as a lambda's is.
bool name_is_hidden(const char *name);
bool name_is_vector_api(const char *name);
// The feature release in a version string: 8 for "1.8.0_472", 21 for "21.0.5+11". 0 if it has none.
int name_release(const char *version);
