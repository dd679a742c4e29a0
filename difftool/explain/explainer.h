// What the topics' files share.
#pragma once

#include "difftool/explain/remarks.h"
#include "normalizer/names.h"

typedef struct {
    Arena *arena;
    const Sources *sources;
    const Method *method;
    const LoopEstimate *estimates; // or NULL
    Remarks remarks;
} Explainer;

// A method that was inlined twice would otherwise have each remark twice.
static inline void add_remark(Explainer *explainer, Topic topic, const Site *site, int depth,
                              const char *text, const char *margin) {
    site = site_in_user_code(site);
    // A log alone has no lines.
    if (text && site && !body_has_code(explainer->method->body) && topic != TOPIC_CALLS)
        text = arena_format(explainer->arena, "%s, at bytecode %d of %s", text, site->bci,
                            name_without_package(site->method));
    vec_each (known, explainer->remarks) {
        if (known->topic == topic && known->site == site && known->depth == depth &&
            same(known->text, text) && same(known->margin, margin))
            return;
    }
    vec_push(explainer->arena, explainer->remarks, (Remark){topic, site, depth, text, margin});
}

void explain_loops(Explainer *explainer);
void explain_calls(Explainer *explainer, bool all_calls);
