#include "difftool/model/bodies.h"

static int compare_ints(const void *left, const void *right) {
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

// Two bodies may inline differently, so only the bytecodes of the method itself are compared.
void work_add_body(Arena *arena, Ints *work, const Body *body) {
    vec_each (note, body->notes) {
        if (note->site && !note->reloc && !note->safepoint &&
            !is_one_of(note->bytecode, "if* goto*"))
            vec_push(arena, *work, site_at_depth(note->site, 1)->bci);
    }
    vec_sort(*work, compare_ints);
}

bool work_has_loop(const Ints *work, const SourceLoop *loop) {
    const Site *start = site_at_depth(loop->site, 1);
    if (!start) return true;
    int first = start->bci, last = start->bci;
    if (loop->sites.count) {
        first = MIN_OF(first, loop->first_bci);
        last = MAX_OF(last, loop->last_bci);
    }
    // A trap in place of a loop stands at its test, after the code that leads up to the test.
    first += first < last;
    int low = 0, high = work->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (work->items[middle] < first) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < work->count && work->items[low] <= last;
}

static bool has_safepoint_at(const EntryList *kept, int bci) {
    vec_each (entry, *kept) {
        vec_each (note, (*entry)->body->notes) {
            if (note->site && note->safepoint && site_at_depth(note->site, 1)->bci == bci)
                return true;
        }
    }
    return false;
}

// A plain dump marks no work, only safepoints. A body that has a loop's poll or call has the loop.
static bool shares_a_safepoint(const EntryList *kept, const Method *method,
                               const SourceLoop *loop) {
    vec_each (part, loop->parts) {
        loop_each_insn (insn, &method->graph, *part) {
            if (insn->note.site && has_safepoint_at(kept, site_at_depth(insn->note.site, 1)->bci))
                return true;
        }
    }
    return false;
}

// A body that cannot be analysed is kept, so that the failure is reported.
static bool adds_a_loop(const EntryList *kept, const Body *body) {
    Arena scratch = {0};
    Error ignored;
    const Method *method = method_analyse(&scratch, body, &ignored);
    bool adds = !method;
    Ints work = {0};
    vec_each (entry, *kept) work_add_body(&scratch, &work, (*entry)->body);
    for (int i = 0; method && i < method->loops.count; i++) {
        const SourceLoop *loop = &method->loops.items[i];
        adds |= !work_has_loop(&work, loop) &&
                (method->has_line_detail || !shares_a_safepoint(kept, method, loop));
    }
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
