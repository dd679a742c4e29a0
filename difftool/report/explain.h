// `explain` as text and as JSON.
#pragma once

#include "difftool/explain/chosen.h"
#include "difftool/explain/remarks.h"
#include "difftool/report/json.h"
#include "difftool/report/page.h"

typedef struct {
    bool assembly;  // the canonical instructions under each source line
    bool all_calls; // the JDK's own inlined calls too
    bool all_pages; // a page for each method, however many there are
} ExplainOptions;

// A page for each chosen method; for a whole application, a ranked overview instead.
bool explain_text(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                  Error *error);
bool explain_json(Text *text, const Snapshots *snapshots, const ExplainOptions *options,
                  Error *error);

// The chosen methods that have no code, and the remarks on the run, a line each.
void explain_gaps(Page *page, const Snapshot *snapshot);
// The source with the remarks in the margin, and with `assembly` the instructions under each line.
void explain_source(Page *page, Arena *arena, const Snapshot *snapshot, const Method *method,
                    const Remarks *remarks, bool assembly);
