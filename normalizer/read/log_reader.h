// What the readers of a compile log's events and of its parse trees share.
#pragma once

#include "normalizer/listing.h"
#include "normalizer/read/comments.h"
#include "normalizer/read/outline.h"
#include "normalizer/read/tag.h"

// A method that the compiler is parsing.
typedef struct {
    const char *method;
    const Site *caller;
    int bci;
    int invocations;
    float calls_of_branches; // how many of those the counts of its branches stand for; 0 at first
} ParseScope;

typedef struct {
    Arena *arena;
    Listing *listing;
    const Lines *lines;
    Map bodies; // by compile id
    int indexed_bodies;
    Map logged; // the listing's, by compile id
    Map pool;
    bool is_tiered;

    Arena task_arena;           // holds what is needed only until the <task> ends
    Map entities;               // the task's classes and methods, by id
    MethodHistory *task_method; // NULL outside a task that is read
    bool is_c1;                 // C1's are read only for the bodies that were kept
    bool task_is_osr;
    bool has_run; // the task's method; under -Xcomp it has not, and has no profile
    Body *body;   // the task's, or NULL if it was not kept
    bool skims;   // only how the task ended is read
    int depth;
    ParseScope scopes[MAX_FRAMES];
    int last_call;            // index into the body's decisions, or -1
    const Site *virtual_site; // the last virtual call, and the shares of its receivers to come
    float shares[2];
    const Site *late_site; // the call that is being inlined late

    // An element whose <jvms> children, innermost first, say where it happened.
    Body *open_body;
    Decision open_decision;
    int frame_count;
    Site frames[MAX_FRAMES];
    Outline *outline; // the one whose last passage of tags has not ended yet
    int writer;       // the thread that wrote the latest lines
} LogReader;

typedef struct {
    const char *name;
    void (*handle)(LogReader *reader, const Tag *tag);
} TagHandler;

// A copy that lasts as long as the listing, or NULL for NULL.
const char *log_keep(LogReader *reader, const char *text);
// It is made when a method is first mentioned.
MethodHistory *log_history(LogReader *reader, const char *name, const char *signature);
// Outside a parse tree, a tag spells its method out: "com/acme/Codec decode ([B)I". NULL if it does
// not.
MethodHistory *log_spelled_method(LogReader *reader, const Tag *tag);
