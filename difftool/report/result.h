// What a command can hand to a format.
#pragma once

#include "difftool/explain/chosen.h"
#include "difftool/explain/remarks.h"
#include "difftool/report/bisection.h"
#include "difftool/report/matrix.h"
#include "difftool/report/page.h"
#include "difftool/report/wording.h"

// The chosen methods of some snapshots, and how much to say of them.
typedef struct {
    const Snapshots *snapshots;
    bool assembly;   // the canonical instructions under each source line
    bool all;        // the JDK's own inlined calls too, and a page for each method however many
    bool is_sampled; // so each snapshot has heat
} Explanation;

typedef struct {
    Jdks jdks;
    const char *default_home; // or NULL
} JdkList;

typedef enum {
    RESULT_COMPARISON, // of diff, check and merge
    RESULT_EXPLANATION,
    RESULT_BISECTION,
    RESULT_MATRIX,
    RESULT_JDKS
} ResultKind;

// Only the fields of its kind are set.
typedef struct {
    ResultKind kind;
    const Report *report;
    const char *footer; // with a report: how to accept a regression, or NULL
    const Explanation *explanation;
    const BisectionReport *bisection;
    const Matrix *matrix;
    const JdkList *jdks;
} Result;
