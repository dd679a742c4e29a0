// What the tracer tells jitgate. Each access is one record in the file that TRACE_VARIABLE names:
// its kind, an absolute path, and a NUL.
#pragma once

#define TRACE_VARIABLE "JITGATE_TRACE"

typedef enum {
    ACCESS_READ = 'r',
    ACCESS_WRITE = 'w',  // in such a way that what the file held before cannot matter
    ACCESS_CREATE = 'c', // which fails if it exists
    ACCESS_REMOVE = 'x',
    ACCESS_LIST = 'l',
    ACCESS_LIST_SOURCES = 's', // what jitgate makes of a listing by javac
    ACCESS_PROBE = 'p',        // whether it exists, or what its size is
    ACCESS_LOST = '?',         // to a file whose path could not be told
} AccessKind;
