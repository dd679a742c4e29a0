// The JDKs on this machine, as a table and as JSON.
#pragma once

#include "difftool/jdk/jdk.h"
#include "difftool/report/page.h"

typedef struct {
    Jdks jdks;
    const char *default_home; // or NULL
} JdkList;

void jdks_text(Page *page, const JdkList *list);
void jdks_json(Page *page, const JdkList *list);
