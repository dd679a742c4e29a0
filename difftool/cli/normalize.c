// `jitgate normalize`: prints the canonical listing, with its fingerprints.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/report/listing.h"

static void add_method(Arena *arena, const Snapshot *snapshot, const Method *method, void *page) {
    (void)arena;
    if (snapshot->case_name) {
        page_gap(page);
        page_line(page, STYLE_FAINT, "; case %s", snapshot->case_name);
    }
    listing_add(page, method);
}

Verdict run_normalize(Arena *arena, const Arguments *arguments, Error *error) {
    if (arguments->operands.count != 1) return misuse(arguments, error, "give one INPUT.");
    Snapshots snapshots = {0};
    const char *input = arguments->operands.items[0];
    if (!load_chosen(arena, arguments, input, &snapshots, error)) return VERDICT_UNKNOWN;
    if (!require_code(arena, &snapshots, error)) return VERDICT_UNKNOWN;
    if (snapshots.items[0]->lacks_code)
        return verdict_of(fail(error,
                               "%s: it is a compile log with no machine code in it, so there is "
                               "nothing to list. Use `jitgate explain`, or run java with "
                               "-XX:+PrintAssembly too.",
                               input));
    Page page = output_page(arena, arguments);
    if (!each_chosen_method(&snapshots, true, add_method, &page, error)) return VERDICT_UNKNOWN;
    return verdict_of(output_write(arguments, &page.text, error));
}
