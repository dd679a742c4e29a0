#include "difftool/compare/absences.h"

bool absence_is_excused(Arena *arena, const Snapshot *dump, const Entry *old, MethodReport *report,
                        const char **doubt) {
    if (starts_with(old->body->name, UNNAMED_CLASS)) return true;
    if (!dump->is_cut_short && !dump->is_hot_regions) return false;
    const char *why = dump->is_cut_short ? "is cut short" : "shows only the hottest code";
    vec_push(arena, report->notes,
             arena_format(arena, "it is not in %s, which %s", dump->origin, why));
    if (dump->is_cut_short || old->named)
        *doubt = arena_format(arena,
                              "%s: could not tell whether C2 still compiles %s, because the file "
                              "%s. Dump it whole, or use `jitgate capture`.",
                              dump->origin,
                              old->named ? old->body->name : "the methods that it lacks", why);
    return true;
}

// The body that is lacking may be the one that stands for any of the methods.
void absence_require_last_body(Arena *arena, const Snapshot *dump, CaseReport *report) {
    if (!dump || !dump->lacks_last_body) return;
    strings_add_once(arena, &report->errors,
                     arena_format(arena,
                                  "%s: could not tell, because it is cut short between a "
                                  "compilation's header and its code. Dump it whole.",
                                  dump->origin));
}
