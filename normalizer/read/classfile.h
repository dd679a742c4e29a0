// The little that jitgate needs from a class file (JVMS chapter 4): which methods exist, how big
// they are, and on which line each bytecode lies.
#pragma once

#include "normalizer/base/text.h"

typedef struct {
    int bci, line;
} LineStart;

typedef struct {
    const char *name; // "com.acme.Codec::decode"
    const char *signature;
    bool is_direct;    // static or private, so nothing can call it without naming it
    int bytecode_size; // 0 if abstract or native
    VEC(LineStart) lines;
} ClassMethod;

typedef struct {
    const char *name;        // "com.acme.Codec"
    const char *source_file; // "Codec.java", or NULL
    VEC(ClassMethod) methods;
    Strings references; // the members that it names, as "decode([B)I"
    Strings classes;    // those that it names, without arrays
    Strings strings;    // its literals
} ClassFile;

// Returns false if the bytes are not a whole class file.
bool classfile_parse(Arena *arena, const uint8_t *bytes, size_t size, ClassFile *class_file);
// The line of a bytecode, or 0.
int classfile_line(const ClassMethod *method, int bci);
