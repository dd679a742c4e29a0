// Lays a baseline's file out for its diff: the words first, and then the evidence.
#include "difftool/store/baselines.h"

#include "difftool/os/files.h"
#include "difftool/store/baseline_summary.h"
#include "difftool/store/packing.h"
#include "difftool/store/snapshot_file.h"

bool baselines_text(Text *text, const Snapshots *runs, Error *error) {
    Arena scratch = {0};
    Text plain = text_new(&scratch);
    bool is_made = snapshots_write(&plain, KIND_BASELINE, runs, error);
    if (is_made && plain.length > MAX_FILE_MIB << 20)
        is_made = fail(error,
                       "its baseline would be over the limit of %d MiB, unpacked. Choose fewer "
                       "methods or parameters.",
                       MAX_FILE_MIB);
    // Counts are rounded when they are written. The summary is of what a reader gets, so that it
    // stays the same when the file is written again for another of its runs.
    Snapshots written = {0};
    if (is_made) {
        Lines lines;
        lines_from_memory(&lines, &scratch, "the new baseline", plain.data, (size_t)plain.length);
        is_made = snapshots_read(&scratch, &lines, &written, error);
        is_made &= lines_close(&lines, error);
    }
    if (is_made) {
        const char *rest = strchr(plain.data, '\n') + 1;
        text_add_bytes(text, plain.data, (size_t)(rest - plain.data));
        is_made = baseline_add_summary(text, &written, error);
        packing_add_lines(text, rest);
    }
    arena_free(&scratch);
    return is_made;
}
