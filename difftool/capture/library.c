// Work that an edit moves into the JDK or another library still takes time. So a snapshot keeps the
// bodies there that its own lead to, as far as they carry any of the work.
#include "difftool/capture/steps.h"

#include "difftool/work/work.h"
#include "normalizer/names.h"

// Most of the JDK's code is the start-up's. Names alone rule that out, with no need to decode it.
static Bodies bodies_called(Arena *scratch, const Selection *selection) {
    Map waiting = {0}; // Bodies, by the method's name without its class
    vec_each (body, selection->bodies) {
        if (snapshot_entry(selection->snapshot, (*body)->name, (*body)->signature)) continue;
        const char *name = name_method_part((*body)->name);
        if (!map_get(&waiting, name)) map_put(scratch, &waiting, name, NEW(scratch, Bodies));
        vec_push(scratch, *(Bodies *)map_get(&waiting, name), *body);
    }
    Bodies callers = {0}, called = {0};
    vec_each (entry, selection->snapshot->entries) vec_push(scratch, callers, entry->body);
    while (callers.count) {
        const Body *caller = callers.items[--callers.count];
        vec_each (call, caller->decisions) {
            Bodies *named = call->kind == DECISION_CALLED && !call->never_ran
                                ? map_get(&waiting, name_method_part(call->subject))
                                : NULL;
            if (!named) continue;
            vec_each (body, *named) {
                vec_push(scratch, callers, *body);
                vec_push(scratch, called, *body);
            }
            named->count = 0;
        }
    }
    return called;
}

void selection_add_library(Selection *selection) {
    Arena scratch = {0};
    Bodies called = bodies_called(&scratch, selection);
    Snapshot holder = {0};
    snapshot_add_latest(selection->arena, &holder, &called);
    arena_free(&scratch);
    selection->snapshot->library = holder.entries;
    work_trim_library(selection->snapshot);
}
