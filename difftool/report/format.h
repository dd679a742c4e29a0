// The one table of formats. A format has a renderer for each kind of result that it suits.
#pragma once

#include "difftool/report/result.h"

typedef enum {
    RESULT_COMPARISON, // of diff, check and merge
    RESULT_EXPLANATION,
    RESULT_BISECTION,
    RESULT_MATRIX,
    RESULT_JDKS
} ResultKind;

// What a command found. Only the fields of its kind are set.
typedef struct {
    ResultKind kind;

    const Report *report;
    const char *footer; // how to accept a regression, or NULL

    const Snapshots *snapshots;
    const ExplainOptions *explain_options;

    const Bisection *bisection;
    const BisectionContext *bisection_context;

    const Matrix *matrix;

    const JdkList *jdks;
} Result;

// A renderer is NULL where the format makes no sense.
typedef struct {
    const char *name, *summary;
    void (*comparison)(Page *page, const Report *report, const char *footer);
    bool (*explanation)(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                        Error *error);
    void (*bisection)(Page *page, const Bisection *result, const BisectionContext *context);
    void (*matrix)(Page *page, const Matrix *matrix);
    void (*jdks)(Page *page, const JdkList *list);
} Format;

// NULL if there is no such format.
const Format *format_named(const char *name);
bool format_suits(const Format *format, ResultKind kind);
// Those that suit a kind of result. Every format suits a comparison.
Strings format_names(Arena *arena, ResultKind kind);
bool format_render(const Format *format, Page *page, const Result *result, Error *error);
