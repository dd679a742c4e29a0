#include "difftool/report/text/text.h"

#include "difftool/report/listing.h"
#include "difftool/source/java_text.h"
#include "normalizer/names.h"

#include <inttypes.h>

enum { MAX_PAGES = 12, OVERVIEW_ROWS = 25 };

typedef struct {
    Page *page;
    const ExplainOptions *options;
} Pages;

static void add_topic(Page *page, Arena *arena, const Snapshot *snapshot, const Method *method,
                      const Remarks *remarks, Topic topic) {
    const char *home = sources_path(arena, &snapshot->sources, method->body->name);
    bool started = false;
    vec_each (remark, *remarks) {
        if (remark->topic != topic || !remark->text) continue;
        if (!started) page_line(page, STYLE_BOLD, "  %s", topic_heading(topic));
        started = true;
        page_add(page, STYLE_PLAIN, "    %*s", 2 * remark->depth, "");
        if (remark->site && remark->site->line) {
            const char *file = sources_path(arena, &snapshot->sources, remark->site->method);
            page_add(page, STYLE_CYAN, "%s%s%d: ", same(file, home) ? "line " : file,
                     same(file, home) ? "" : ":", remark->site->line);
        }
        page_line(page, STYLE_PLAIN, "%s", remark->text);
    }
}

static void add_page(Arena *arena, const Snapshot *snapshot, const Method *method, void *context) {
    const Pages *pages = context;
    Page *page = pages->page;
    const Body *body = method->body;
    Remarks remarks = remarks_on(arena, &snapshot->sources, method, pages->options->all_calls);
    page_gap(page);
    page_add(page, STYLE_BOLD, "%s", listing_title(arena, body));
    page_line(page, STYLE_PLAIN, "  %s:%d%s%s", sources_path(arena, &snapshot->sources, body->name),
              source_first_line(body), snapshot->case_name ? ", case " : "",
              snapshot->case_name ? snapshot->case_name : "");
    page_line(page, STYLE_FAINT,
              "  %s on %s: %d instructions, %d of them on paths that run; fingerprint %016" PRIx64,
              compiler_title(body->compiler), snapshot_jdk_name(arena, snapshot),
              method->graph.insns.count, method->hot_instructions, method->fingerprint);
    if (body->osr)
        page_line(page, STYLE_FAINT,
                  "  It was compiled to be entered in mid-loop, and was never called often enough "
                  "for a standard body.");
    if (method->undecoded)
        page_line(
            page, STYLE_FAINT,
            "  %d instructions are unknown to this Capstone, and were classed by their encoding.",
            method->undecoded);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        add_topic(page, arena, snapshot, method, &remarks, topic);
    text_source(page, arena, snapshot, method, &remarks, pages->options->assembly);
}

typedef struct {
    const char *name;
    int instructions, loops, vectorized, checks, calls, allocations,
        locks; // the last three: in loops
} Row;

typedef struct {
    Arena *arena;
    VEC(Row) rows;
} Overview;

static int count_in_loops(const Costs *costs) {
    int count = 0;
    vec_each (cost, *costs) count += cost->loop != NONE;
    return count;
}

static void add_row(Arena *arena, const Snapshot *snapshot, const Method *method, void *context) {
    Overview *overview = context;
    (void)arena;
    Row row = {arena_format(overview->arena, "%s%s%s%s", method->body->name,
                            method->body->osr ? " (OSR)" : "", snapshot->case_name ? " in " : "",
                            snapshot->case_name ? snapshot->case_name : ""),
               method->hot_instructions,
               method->loops.count,
               .calls = count_in_loops(&method->calls),
               .allocations = count_in_loops(&method->allocations),
               .locks = count_in_loops(&method->locks)};
    vec_each (loop, method->loops) {
        row.vectorized += loop->vector_bits > 0;
        row.checks += loop->checks.count;
    }
    vec_push(overview->arena, overview->rows, row);
}

// Roughly what each costs against a bounds check.
static int weight(const Row *row) {
    return row->checks + 2 * row->calls + 4 * row->allocations + 8 * row->locks;
}

static int compare_rows(const void *left, const void *right) {
    const Row *a = left, *b = right;
    if (weight(a) != weight(b)) return weight(b) - weight(a);
    return a->instructions != b->instructions ? b->instructions - a->instructions
                                              : strcmp(a->name, b->name);
}

static bool add_overview(Page *page, const Snapshots *snapshots, Error *error) {
    Arena *arena = page->text.arena;
    Overview overview = {arena};
    if (!each_chosen_method(snapshots, add_row, &overview, error)) return false;
    vec_sort(overview.rows, compare_rows);
    int shown = MIN_OF(overview.rows.count, OVERVIEW_ROWS);
    page_line(
        page, STYLE_BOLD,
        "There are %d compiled bodies. These %d have the most checks, calls, allocations and locks "
        "inside loops:",
        overview.rows.count, shown);
    page_end_line(page);
    Strings cells = strings_split(
        arena, "loops vectorized checks calls allocations locks instructions method", " ");
    int columns = cells.count;
    for (const Row *row = overview.rows.items; row && row < overview.rows.items + shown; row++) {
        const int numbers[] = {row->loops,       row->vectorized, row->checks,      row->calls,
                               row->allocations, row->locks,      row->instructions};
        for (int i = 0; i < COUNT_OF(numbers); i++)
            vec_push(arena, cells, arena_format(arena, "%d", numbers[i]));
        vec_push(arena, cells, row->name);
    }
    page_table(page, &cells, columns);
    page_end_line(page);
    page_line(page, STYLE_PLAIN,
              "This ranks the code, not the time spent in it. For a method's page, add --method "
              "NAME; for every page, --all.");
    return true;
}

void text_gaps(Page *page, const Snapshot *snapshot) {
    Strings remarks = snapshot_remarks(page->text.arena, snapshot);
    vec_each (gap, snapshot->gaps) {
        if (!gap->named && !gap->refused) continue;
        page_gap(page);
        page_line(page, STYLE_YELLOW, "%s%s is not compiled by C2: %s.", gap->name, gap->signature,
                  gap->reason);
    }
    if (remarks.count) page_gap(page);
    vec_each (remark, remarks) page_line(page, STYLE_PLAIN, "Note: %s.", *remark);
}

bool text_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                      Error *error) {
    int count = 0;
    vec_each (snapshot, *snapshots) count += snapshot_chosen(page->text.arena, *snapshot).count;
    if (!(count > MAX_PAGES && !options->all_pages
              ? add_overview(page, snapshots, error)
              : each_chosen_method(snapshots, add_page, &(Pages){page, options}, error)))
        return false;
    vec_each (snapshot, *snapshots) text_gaps(page, *snapshot);
    return true;
}
