#include "difftool/store/bodies.h"

// Two bodies may inline differently, so only the bytecodes of the method itself are compared.
bool body_has_loop(const Body *body, const SourceLoop *loop) {
    const Site *start = site_at_depth(loop->site, 1);
    if (!start) return true;
    int first = start->bci, last = start->bci;
    vec_each (site, loop->sites) {
        first = MIN_OF(first, site_at_depth(*site, 1)->bci);
        last = MAX_OF(last, site_at_depth(*site, 1)->bci);
    }
    vec_each (note, body->notes) {
        const Site *outermost = site_at_depth(note->site, 1);
        if (!outermost || note->reloc || is_one_of(note->bytecode, "if* goto*")) continue;
        // A trap in place of a loop stands at its test, after the code that leads up to the test.
        if (outermost->bci <= last && (outermost->bci > first || first == last) &&
            outermost->bci >= first && !note->safepoint)
            return true;
    }
    return false;
}

static bool is_in_any(const EntryList *entries, const SourceLoop *loop) {
    vec_each (entry, *entries) {
        if (body_has_loop((*entry)->body, loop)) return true;
    }
    return false;
}

// A body that cannot be analysed is kept, so that the failure is reported.
static bool adds_a_loop(const EntryList *kept, const Body *body) {
    Arena scratch = {0};
    Error ignored;
    const Method *method = method_analyse(&scratch, body, &ignored);
    bool adds = !method;
    for (int i = 0; method && i < method->loops.count; i++)
        adds |= !is_in_any(kept, &method->loops.items[i]);
    arena_free(&scratch);
    return adds;
}

EntryList bodies_standing_for(Arena *arena, const Snapshot *snapshot, const Entry *first,
                              bool osr_only) {
    EntryList kept = {0};
    const Entry *end = snapshot->entries.items + snapshot->entries.count;
    for (const Entry *entry = first;
         entry < end && body_is_of(entry->body, first->body->name, first->body->signature);
         entry++) {
        if (osr_only && !entry->body->osr) continue;
        if (!kept.count || adds_a_loop(&kept, entry->body)) vec_push(arena, kept, entry);
    }
    return kept;
}
