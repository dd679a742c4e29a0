// `jitgate record`: runs the cases and writes their baselines.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/gate/gate.h"

// Baselines are kept by feature release, so two JDKs of one would write the same files.
static bool check_releases_differ(Arena *arena, const Plan *plan, Error *error) {
    Map jdks = {0};
    vec_each (task, plan->tasks) {
        void **known = map_place(arena, &jdks, &(int){jdk_release(task->jdk)}, sizeof(int));
        if (*known && *known != task->jdk)
            return fail(error,
                        "two of the JDKs are release %d, and baselines are kept for each feature "
                        "release. Give one of them.",
                        jdk_release(task->jdk));
        *known = (void *)task->jdk;
    }
    return true;
}

static void add_summary(Page *page, const Recording *recording) {
    vec_each (path, recording->written) page_line(page, STYLE_PLAIN, "wrote %s", *path);
    vec_each (path, recording->removed)
        page_line(page, STYLE_PLAIN, "removed %s, whose case is gone", *path);
    vec_each (note, recording->notes) page_line(page, STYLE_PLAIN, "Note: %s.", *note);
    page_add(page, STYLE_PLAIN, "%d baseline%s written, %d unchanged", recording->written.count,
             plural(recording->written.count), recording->unchanged.count);
    if (recording->removed.count)
        page_add(page, STYLE_PLAIN, ", %d removed", recording->removed.count);
    if (recording->reused)
        page_add(page, STYLE_PLAIN, ", %d from reused captures", recording->reused);
    if (recording->skipped)
        page_add(page, STYLE_PLAIN, ", %d skipped for their min_jdk", recording->skipped);
    if (recording->errors.count)
        page_add(page, STYLE_PLAIN, ", %d failed", recording->errors.count);
    page_line(page, STYLE_PLAIN, ".");
}

Verdict run_record(Arena *arena, const Arguments *arguments, Error *error) {
    Config config;
    Plan plan;
    Recording recording;
    if (!setup_cases(arena, arguments, &config, &plan, error)) return VERDICT_UNKNOWN;
    if (!check_releases_differ(arena, &plan, error)) return VERDICT_UNKNOWN;
    // Only a run of every case knows which baselines have none.
    gate_record(arena, &plan, &config, arguments->operands.count == 0, &recording);
    cache_close(arena, plan.cache, &recording.notes);
    vec_each (problem, recording.errors) output_message(*problem);
    Page page = output_page(arena, arguments);
    add_summary(&page, &recording);
    if (!output_print(&page.text, error) || recording.errors.count) return VERDICT_UNKNOWN;
    if (recording.skipped < plan.tasks.count) return VERDICT_PASS;
    error_set(error,
              "nothing was recorded, since every case needs a newer JDK. Choose one with --jdk.");
    return VERDICT_UNKNOWN;
}
