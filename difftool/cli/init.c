// `jitgate init`: proposes a jitgate.yml, and never replaces one that holds anything of the user's.
#include "difftool/cli/output.h"
#include "difftool/cli/setup.h"
#include "difftool/os/files.h"
#include "difftool/os/platform.h"
#include "difftool/report/text/proposal.h"

#include <stdlib.h>

enum {
    SAMPLE_SECONDS = 10,     // of trying cases, to tell the time of a check
    EXPLORED_PER_BUDGET = 3, // so that there are three times as many to pick from as will fit
    LEAST_EXPLORED_SECONDS = 30,
    LEAST_TIMEOUT_SECONDS = 30,
    COMFORTABLE_SECONDS = 300, // a longer check is worth a budget
};

typedef struct {
    Arena *arena;
    const Arguments *arguments;
    int budget, explore, timeout; // in seconds; 0 if not given
    Jdks jdks;                    // none if there is no default JDK
    Starter starter;
    Text unpicked; // the file as it is without a budget
    Page page;
} Proposal;

static bool read_options(Proposal *proposal, Error *error) {
    const Arguments *arguments = proposal->arguments;
    if (!option_number(arguments, OPTION_BUDGET, &proposal->budget, error)) return false;
    if (!option_number(arguments, OPTION_EXPLORE, &proposal->explore, error)) return false;
    if (!option_number(arguments, OPTION_TIMEOUT, &proposal->timeout, error)) return false;
    if (arguments->values[OPTION_JDK].count > 1)
        return fail(error, "`jitgate init` tries the cases on one JDK. Give --jdk once.");
    if (arguments->operands.count > 1)
        return fail(error, "`jitgate init` takes one REGEX. Join several with '|'.");
    // Writing the file needs no JDK, unless the user has asked for more.
    bool needs_jdk = proposal->budget || option_value(arguments, OPTION_JDK);
    if (!setup_jdks(proposal->arena, arguments, &proposal->jdks, needs_jdk ? error : &(Error){0}) &&
        needs_jdk)
        return false;

    StarterOptions options = {
        .methods = arguments->values[OPTION_METHOD],
        .jvm_args = arguments->values[OPTION_JVM_ARG],
        .jmh = option_value(arguments, OPTION_JMH),
        .include = arguments->operands.count ? arguments->operands.items[0] : NULL,
        .release = proposal->jdks.count ? jdk_release(proposal->jdks.items) : 0};
    proposal->starter = starter_for(proposal->arena, &options);
    proposal->unpicked = starter_text(proposal->arena, &proposal->starter);
    options.splits_tests = proposal->budget && proposal->starter.cases.items[0].command.count;
    if (options.splits_tests) proposal->starter = starter_for(proposal->arena, &options);
    if (!options.include || proposal->starter.cases.items[0].include) return true;
    return fail(error,
                "'%s' would filter JMH benchmarks, and none were found here. Leave it out, "
                "or give their jar with --jmh.",
                options.include);
}

// A user who has run `init` before the build can then give it a budget.
static bool may_write(const Proposal *proposal, Error *error) {
    if (!file_exists(CONFIG_NAME) && !file_is_link(CONFIG_NAME)) return true;
    Text present;
    if (proposal->budget && !file_is_link(CONFIG_NAME) && !file_is_special(CONFIG_NAME) &&
        file_read(proposal->arena, CONFIG_NAME, &present, error) &&
        same(present.data, proposal->unpicked.data))
        return true;
    return fail(error, CONFIG_NAME " is already here, and was left as it is. Edit it, or remove it "
                                   "to start again; --dry-run shows what would be written.");
}

// Fails if the cases cannot be listed, as before the project is built.
static bool tryout_cases(const Proposal *proposal, Tryout *tryout, Error *error) {
    Arena *arena = proposal->arena;
    Config *config = NEW(arena, Config);
    Plan plan;
    // One benchmark that hangs must not take all the others' turns. Tests may use up the budget.
    Overrides overrides = {.timeout_seconds = LEAST_TIMEOUT_SECONDS};
    bool is_tests = proposal->starter.cases.items[0].command.count > 0;
    if (is_tests) overrides.timeout_seconds = MAX_OF(proposal->budget, LEAST_TIMEOUT_SECONDS);
    if (proposal->timeout) overrides.timeout_seconds = proposal->timeout;
    Text text = starter_text(arena, &proposal->starter);
    double start = clock_seconds();
    if (!setup_plan(arena, proposal->arguments, &plan, error) ||
        !config_parse(arena, CONFIG_NAME, &text, config, error) ||
        !plan_add_selected(arena, &plan, config, &(Strings){0}, &overrides, &proposal->jdks, error))
        return false;
    vec_each (task, plan.tasks) {
        if (task->error) return fail(error, "%s", task->error);
    }
    double listing_seconds = clock_seconds() - start, seconds = SAMPLE_SECONDS;
    if (proposal->budget)
        seconds = MAX_OF((double)EXPLORED_PER_BUDGET * proposal->budget, LEAST_EXPLORED_SECONDS);
    *tryout = tryout_run(arena, &plan, proposal->explore ? proposal->explore : seconds);
    tryout->listing_seconds = listing_seconds;
    tryout->has_overlaps = is_tests && plan.tasks.count > 1;
    return true;
}

static bool fit_budget(Proposal *proposal, Error *error) {
    Arena *arena = proposal->arena;
    Starter *starter = &proposal->starter;
    Tryout tryout;
    if (starter->is_example)
        return fail(error, "no Java was found here, so there are no cases to fit into a budget. "
                           "Run this in the project's folder.");
    if (!tryout_cases(proposal, &tryout, error))
        return starter->build
                   ? fail(error, "%s\n--budget runs the cases. Build the project first: %s",
                          error->message, starter->build)
                   : false;
    HotCoverage coverage = pick_within(arena, &tryout, proposal->budget);
    text_tryout(&proposal->page, &tryout);
    text_picks(&proposal->page, &tryout, &coverage);
    int kept = tryout_count(&tryout, FATE_KEPT);
    if (!kept) {
        if (!output_print(&proposal->page.text, error)) return false;
        if (!tryout_count(&tryout, FATE_NO_ROOM))
            return fail(error,
                        "no case that was tried has hot code to gate, so nothing was written. "
                        "`jitgate init` without --budget writes them all, and `jitgate record` "
                        "then says in full why one fails.");
        return fail(error,
                    "no case runs within %d s, so nothing was written. Give a larger --budget, or "
                    "leave it out and make a case smaller in " CONFIG_NAME ".",
                    proposal->budget);
    }
    pick_apply(arena, &tryout, starter);
    if (kept < tryout.candidates.count)
        starter->summary = arena_format(
            arena, "`jitgate init --budget %d` picked %d of %d cases. The others are not gated.",
            proposal->budget, kept, tryout.candidates.count);
    return true;
}

// Returns whether the project is known to be built.
static bool estimate_check(Proposal *proposal) {
    const Starter *starter = &proposal->starter;
    Page *page = &proposal->page;
    if (starter->is_example) return false;
    // A benchmark is made to be run for no reason. A main method or a test suite may do anything.
    if (!same(starter->cases.items[0].key, "jmh")) {
        page_line(
            page, STYLE_PLAIN,
            "That makes %d case%s. Nothing was run; --budget SECONDS would run and time each.",
            starter->cases.count, plural(starter->cases.count));
        return false;
    }
    Tryout tryout;
    Error obstacle = {"there is no JDK."};
    if (!proposal->jdks.count || !tryout_cases(proposal, &tryout, &obstacle)) {
        if (starter->benchmarks)
            page_add(page, STYLE_PLAIN, "Its sources have %d benchmark%s. ", starter->benchmarks,
                     plural(starter->benchmarks));
        page_line(
            page, STYLE_PLAIN,
            "Once they can be run, `jitgate init --dry-run` counts the cases and times a check.");
        page_paragraph(page,
                       arena_format(proposal->arena, "They cannot yet: %s", obstacle.message));
        return false;
    }
    text_tryout(page, &tryout);
    text_failures(page, &tryout);
    if (tryout_count(&tryout, FATE_FAILED) ||
        tryout_seconds_of(&tryout, false) > COMFORTABLE_SECONDS)
        page_line(page, STYLE_PLAIN,
                  "`jitgate init --budget 60` keeps the cases that work and cover the most hot "
                  "code in a minute.");
    return true;
}

static void qualify_times(Page *page, double load) {
    page_line(page, STYLE_PLAIN,
              "Times are for `check` from baselines. --against builds and runs both sides, and "
              "timing adds some 5 s a case.");
    if (load > platform_processors())
        page_line(page, STYLE_PLAIN,
                  "This machine is busy, with a load of %.0f. An idle one would be faster.", load);
}

Verdict run_init(Arena *arena, const Arguments *arguments, Error *error) {
    Proposal proposal = {arena, arguments, .page = output_page(arena, arguments)};
    const Starter *starter = &proposal.starter;
    Page *page = &proposal.page;
    bool is_dry_run = option_value(arguments, OPTION_DRY_RUN);
    if (!read_options(&proposal, error)) return VERDICT_UNKNOWN;
    if (!is_dry_run && !may_write(&proposal, error)) return VERDICT_UNKNOWN;

    page_line(page, STYLE_PLAIN, "Found %s.", starter->found);
    vec_each (note, starter->notes) page_line(page, STYLE_PLAIN, "%s", *note);
    double load = 0;
    getloadavg(&load, 1); // before jitgate adds its own
    if (proposal.budget && !fit_budget(&proposal, error)) return VERDICT_UNKNOWN;
    bool is_built = proposal.budget || estimate_check(&proposal);
    if (is_built) qualify_times(page, load);

    Text text = starter_text(arena, starter);
    if (is_dry_run) {
        page_line(page, STYLE_PLAIN, "Nothing was written. " CONFIG_NAME " would be:");
        page_gap(page);
        page_paragraph(page, text.data);
        return verdict_of(output_print(&page->text, error));
    }
    // The user may have written one in the minutes that this took.
    if (!may_write(&proposal, error)) return VERDICT_UNKNOWN;
    if (!file_swap(CONFIG_NAME, text.data, (size_t)text.length, error)) return VERDICT_UNKNOWN;
    page_line(page, STYLE_PLAIN, "Wrote " CONFIG_NAME ".");
    if (starter->build && !is_built)
        page_line(page, STYLE_PLAIN, "Build the project: %s", starter->build);
    page_line(page, STYLE_PLAIN,
              "Then run `jitgate record`, commit " CONFIG_NAME
              " and baselines/, and run `jitgate check` in CI.");
    return verdict_of(output_print(&page->text, error));
}
