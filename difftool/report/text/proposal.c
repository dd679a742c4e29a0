#include "difftool/report/text/proposal.h"

#include "normalizer/names.h"

enum { MAX_NAMED = 8, MAX_CLASSES_NAMED = 20, LIST_COLUMNS = 96, MAX_GIST_BYTES = 160 };

typedef VEC(const Candidate *) Candidates;

const char *rough_duration(Arena *arena, double seconds) {
    if (seconds < 120) return arena_format(arena, "%.0f s", MAX_OF(seconds, 1));
    if (seconds < 7200) return arena_format(arena, "%.0f minutes", seconds / 60);
    return arena_format(arena, "%.1f hours", seconds / 3600);
}

static int compare_gains(const void *left, const void *right) {
    const Candidate *a = *(const Candidate *const *)left, *b = *(const Candidate *const *)right;
    return a->gain != b->gain ? b->gain - a->gain : (a > b) - (a < b);
}

static Candidates with_fate(Arena *arena, const Tryout *tryout, Fate fate) {
    Candidates found = {0};
    vec_each (candidate, tryout->candidates) {
        if (candidate->fate == fate) vec_push(arena, found, candidate);
    }
    vec_sort(found, compare_gains);
    return found;
}

static const char *short_class(Arena *arena, const Candidate *candidate) {
    const char *name = candidate_class(arena, candidate), *dot = strrchr(name, '.');
    return dot && candidate->task->one.workload.benchmark ? dot + 1 : name;
}

// "Hash.murmur/size=16"
static const char *short_name(Arena *arena, const Candidate *candidate) {
    const Case *one = &candidate->task->one;
    if (!one->workload.benchmark) return one->name;
    return arena_format(arena, "%s%s", short_class(arena, candidate),
                        after_marker(one->name + strlen(candidate->task->whole->name),
                                     candidate_class(arena, candidate)));
}

void text_tryout(Page *page, const Tryout *tryout) {
    Arena *arena = page->text.arena;
    Map benchmarks = {0};
    vec_each (candidate, tryout->candidates) {
        const char *benchmark = candidate->task->one.workload.benchmark;
        if (benchmark) map_tally(arena, &benchmarks, benchmark);
    }
    int cases = tryout->candidates.count, count = (int)benchmarks.count;
    if (tryout->has_overlaps) {
        page_line(page, STYLE_PLAIN,
                  "There are %d cases to pick from: the whole suite, and each test class.", cases);
        return;
    }
    page_add(page, STYLE_PLAIN, "There %s %d case%s", cases == 1 ? "is" : "are", cases,
             plural(cases));
    if (count) page_add(page, STYLE_PLAIN, ", of %d benchmark%s", count, plural(count));
    int ran = cases - tryout_count(tryout, FATE_UNTRIED) - tryout_count(tryout, FATE_FAILED);
    if (!ran) {
        page_line(page, STYLE_PLAIN, ". None that was tried could be captured.");
        return;
    }
    page_line(page, STYLE_PLAIN,
              ". A check of all takes about %s here with %d job%s, judging by the %d that ran.",
              rough_duration(arena, tryout_seconds_of(tryout, false)), tryout->jobs,
              plural(tryout->jobs), ran);
}

// The exception, if the message quotes one, says more than its first line. JMH's own only wraps it.
static const char *gist_of(Arena *arena, const char *message) {
    Strings lines = strings_split(arena, message, "\n");
    const char *gist = lines.items[0];
    vec_each (line, lines) {
        if (strstr(*line, "org.openjdk.jmh.")) continue;
        const char *start = *line + strspn(*line, " |\t");
        if (starts_with(start, "Suppressed: ") || starts_with(start, "Caused by: "))
            start = after_marker(start, ": ");
        const char *first_word = arena_slice(arena, start, start + strcspn(start, " :"));
        if (!ends_with(first_word, "Exception") && !ends_with(first_word, "Error")) continue;
        gist = start;
        break;
    }
    if (strlen(gist) <= MAX_GIST_BYTES) return gist;
    return arena_format(arena, "%.*s...", MAX_GIST_BYTES, gist);
}

static void add_rest(Page *page, int count) {
    if (count > MAX_NAMED) page_line(page, STYLE_PLAIN, "    and %d more", count - MAX_NAMED);
}

void text_failures(Page *page, const Tryout *tryout) {
    Arena *arena = page->text.arena;
    Candidates failed = with_fate(arena, tryout, FATE_FAILED);
    if (failed.count) page_line(page, STYLE_PLAIN, "  %d failed:", failed.count);
    for (int i = 0; i < MIN_OF(failed.count, MAX_NAMED); i++)
        page_line(page, STYLE_PLAIN, "    %s: %s", short_name(arena, failed.items[i]),
                  gist_of(arena, failed.items[i]->failure));
    add_rest(page, failed.count);
}

// "3 add nothing: Hash (2), Sort (1)"
static void add_by_class(Page *page, const Tryout *tryout, Fate fate, const char *reason) {
    Arena *arena = page->text.arena;
    Candidates found = with_fate(arena, tryout, fate);
    if (!found.count) return;
    Map counts = {0};
    Strings classes = {0};
    vec_each (candidate, found) {
        const char *name = short_class(arena, *candidate);
        if (map_tally(arena, &counts, name) == 1) vec_push(arena, classes, name);
    }
    page_line(page, STYLE_PLAIN, "  %d %s:", found.count, reason);
    Text line = text_new(arena);
    for (int i = 0; i < MIN_OF(classes.count, MAX_CLASSES_NAMED); i++) {
        const char *item = arena_format(arena, " %s (%d)%s", classes.items[i],
                                        *(const int *)map_get(&counts, classes.items[i]),
                                        i + 1 < classes.count ? "," : "");
        if (line.length && line.length + (int)strlen(item) > LIST_COLUMNS) {
            page_line(page, STYLE_PLAIN, "   %s", line.data);
            text_truncate(&line, 0);
        }
        text_add(&line, item);
    }
    if (classes.count > MAX_CLASSES_NAMED)
        text_format(&line, " and %d more", classes.count - MAX_CLASSES_NAMED);
    page_line(page, STYLE_PLAIN, "   %s", line.data);
}

static const char *why_untried(Arena *arena, const Tryout *tryout) {
    Map all = {0}, tried = {0};
    vec_each (candidate, tryout->candidates) {
        const char *benchmark = candidate->task->one.workload.benchmark;
        if (!benchmark) continue;
        map_tally(arena, &all, benchmark);
        if (candidate->fate != FATE_UNTRIED) map_tally(arena, &tried, benchmark);
    }
    int unseen = (int)(all.count - tried.count);
    const char *among =
        unseen ? arena_format(arena, ", among them all of %d benchmark%s", unseen, plural(unseen))
               : "";
    return arena_format(arena, "had no turn%s; --explore SECONDS tries for longer", among);
}

static void add_kept(Page *page, const Tryout *tryout, const HotCoverage *coverage) {
    Arena *arena = page->text.arena;
    Candidates kept = with_fate(arena, tryout, FATE_KEPT);
    page_line(
        page, STYLE_BOLD,
        "Kept %d, for a check of about %s. That covers %d of the %d hot lines that were seen, "
        "in %d of %d methods.",
        kept.count, rough_duration(arena, tryout_seconds_of(tryout, true)), coverage->lines_kept,
        coverage->lines, coverage->methods_kept, coverage->methods);
    Strings cells = strings_split(arena, "  Case|Seconds|New lines|Hottest in", "|");
    vec_each (each, kept) {
        const Candidate *candidate = *each;
        vec_push(arena, cells, arena_format(arena, "  %s", short_name(arena, candidate)));
        vec_push(arena, cells, arena_format(arena, "%.1f", candidate->seconds));
        vec_push(arena, cells, arena_format(arena, "%d", candidate->gain));
        vec_push(arena, cells, candidate->gain_in ? name_without_package(candidate->gain_in) : "-");
    }
    page_table(page, &cells, 4);
}

void text_picks(Page *page, const Tryout *tryout, const HotCoverage *coverage) {
    Arena *arena = page->text.arena;
    int kept = tryout_count(tryout, FATE_KEPT);
    page_gap(page);
    if (kept) add_kept(page, tryout, coverage);
    page_gap(page);
    if (kept == tryout->candidates.count) return;

    page_line(page, STYLE_BOLD, "Left out %d:", tryout->candidates.count - kept);
    Candidates wanted = with_fate(arena, tryout, FATE_NO_ROOM);
    if (wanted.count) page_line(page, STYLE_PLAIN, "  %d did not fit the budget:", wanted.count);
    for (int i = 0; i < MIN_OF(wanted.count, MAX_NAMED); i++) {
        const Candidate *candidate = wanted.items[i];
        page_line(page, STYLE_PLAIN, "    %s: %.1f s for %d more line%s, as in %s",
                  short_name(arena, candidate), candidate->seconds, candidate->gain,
                  plural(candidate->gain), name_without_package(candidate->gain_in));
    }
    add_rest(page, wanted.count);
    add_by_class(page, tryout, FATE_REDUNDANT, "had no hot line that the kept ones lack");
    add_by_class(page, tryout, FATE_FOREIGN, "had no hot line in the project's main code");
    text_failures(page, tryout);
    add_by_class(page, tryout, FATE_UNTRIED, why_untried(arena, tryout));
    page_gap(page);
}
