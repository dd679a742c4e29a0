// `jitgate capture`: runs a workload and saves its code, for a later `diff` or `explain`.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/store/snapshot_file.h"

// A method that did not reach C2 is saved as such, so that a later diff can report it.
static void warn(Arena *arena, const Snapshot *snapshot) {
    Strings remarks = snapshot_remarks(arena, snapshot);
    vec_each (gap, snapshot->gaps) {
        if (gap->named)
            vec_push(arena, remarks,
                     arena_format(arena, "%s is not compiled by C2: %s", gap->name, gap->reason));
    }
    vec_each (remark, remarks) output_message(arena_format(arena, "note: %s.", *remark));
}

Verdict run_capture(Arena *arena, const Arguments *arguments, Error *error) {
    const char *path = option_value(arguments, OPTION_OUTPUT);
    if (!path) return misuse(arguments, error, "say where to save the snapshot, with -o FILE.");
    if (ends_with(path, ".java"))
        return misuse(arguments, error, "-o names a .java file, which the snapshot would replace.");
    Snapshots snapshots = {0};
    Text text = text_new(arena);
    if (!capture_workload(arena, arguments, &snapshots, error)) return VERDICT_UNKNOWN;
    vec_each (snapshot, snapshots) (*snapshot)->seconds = 0; // the same code gives the same file
    if (!snapshots_write(&text, KIND_SNAPSHOT, &snapshots, error)) return VERDICT_UNKNOWN;
    vec_each (snapshot, snapshots) warn(arena, *snapshot);
    return verdict_of(output_write(arguments, &text, error));
}
