// Results as reports. A command hands over a Result, and a format writes it on a Page.
//
// Each format has a folder, and a row in the table of format.c with a renderer for each kind of
// result that it suits. The files beside this one hold what formats share, so that they all say the
// same thing in the same order: wording, ranking, distinct findings. A renderer judges nothing and
// prints nothing. Names, paths and source lines are users' text, which each format escapes in its
// own way.
#pragma once

#include "difftool/report/result.h"

// A renderer is NULL where the format makes no sense. `footer` says how to accept a regression, or
// is NULL. Only an explanation can fail, since it analyses each method as it goes.
typedef struct {
    const char *name, *summary;
    void (*comparison)(Page *page, const Report *report, const char *footer);
    bool (*explanation)(Page *page, const Explanation *explanation, Error *error);
    void (*bisection)(Page *page, const BisectionReport *search);
    void (*matrix)(Page *page, const Matrix *matrix);
    void (*jdks)(Page *page, const JdkList *list);
} Format;

// NULL if there is no such format.
const Format *format_named(const char *name);
bool format_suits(const Format *format, ResultKind kind);
// Those that suit a kind of result. Every format suits a comparison.
Strings format_names(Arena *arena, ResultKind kind);
// The format must suit the result.
bool format_render(const Format *format, Page *page, const Result *result, Error *error);
