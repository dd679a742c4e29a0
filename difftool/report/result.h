// What a command can hand to a format, and the page that the format writes on.
#pragma once

#include "difftool/explain/chosen.h"
#include "difftool/explain/remarks.h"
#include "difftool/jdk/jdk.h"
#include "difftool/report/bisection.h"
#include "difftool/report/matrix.h"
#include "difftool/report/page.h"

typedef struct {
    bool assembly;  // the canonical instructions under each source line
    bool all_calls; // the JDK's own inlined calls too
    bool all_pages; // a page for each method, however many there are
} ExplainOptions;

typedef struct {
    Jdks jdks;
    const char *default_home; // or NULL
} JdkList;
