#include "difftool/report/summary.h"

#include "difftool/os/files.h"
#include "difftool/report/findings.h"
#include "difftool/report/wording.h"
#include "difftool/text/utf8.h"

#include <math.h>

enum {
    MAX_LIGHT = 3,
    MAX_LOSSES = 10,
    MAX_IMPROVEMENTS = 3,
    MAX_PADDED = 40, // a longer cell pushes its own row out, and not every other
    LEAST_MESSAGE_WIDTH = 30,
};

static const char *work_cell(Arena *arena, const DistinctFinding *head) {
    if (!distinct_is_weighed(head)) return "";
    double percent = 100 * distinct_work(head);
    if (fabs(percent) < 0.5) return "<1%";
    const char *digits = estimate_digits(arena, round(fabs(percent)));
    return arena_format(arena, "%c%s%%", percent < 0 ? '-' : '+', digits);
}

const char *summary_cost(Arena *arena, const DistinctFinding *head, CostKind kind) {
    const Timing *timing = &head->occurrences.items->entry->timing;
    double heat = head->finding.heat;
    if (kind == COST_WORK) return work_cell(arena, head);
    if (kind == COST_SAMPLES) return heat > 0 ? arena_format(arena, "%.*f%%", heat < 10, heat) : "";
    if (!timing_is_clear(timing)) return "";
    return arena_format(arena, "%.*f×", (timing->ratio < 2) + (timing->ratio < 20), timing->ratio);
}

const char *summary_cost_heading(CostKind kind) {
    static const char *const headings[COST_COUNT] = {"Case time", "Samples", "Est. work"};
    return headings[kind];
}

bool summary_has_cost(Arena *arena, const DistinctFindings *heads, CostKind kind) {
    vec_each (head, *heads) {
        if (*summary_cost(arena, *head, kind)) return true;
    }
    return false;
}

enum {
    CELL_RANK,
    CELL_SEVERITY,
    CELL_COSTS,
    CELL_PLACE = CELL_COSTS + COST_COUNT,
    CELL_WHAT,
    CELLS
};

// They are printable, so that they can be measured.
typedef struct {
    const char *cells[CELLS];
    Style style; // of the severity
} SummaryRow;

static const char *printable(Arena *arena, const char *string) {
    Text text = text_new(arena);
    utf8_add_visible(&text, string);
    return text.data;
}

static int width_of(const char *cell) {
    int width = 0;
    utf8_fit(cell, INT32_MAX, &width);
    return width;
}

static SummaryRow row_of(Arena *arena, const DistinctFinding *head, int rank) {
    const Finding *finding = &head->finding;
    SummaryRow row = {{arena_format(arena, "%d.", rank), severity_name(finding->severity)},
                      severity_style(finding->severity)};
    for (CostKind kind = 0; kind < COST_COUNT; kind++)
        row.cells[CELL_COSTS + kind] = summary_cost(arena, head, kind);
    row.cells[CELL_PLACE] =
        printable(arena, wording_place(arena, path_name(finding->file), finding->line));
    row.cells[CELL_WHAT] =
        printable(arena, arena_format(arena, "%s: %s", distinct_method(arena, head),
                                      finding_gist(arena, finding)));
    return row;
}

// Figures stand to the right. On a terminal a row keeps to one line, since it is told again below.
static void add_row(Page *page, const SummaryRow *row, const int widths[CELLS], bool is_heading) {
    int used = 0;
    for (int cell = 0; cell < CELL_WHAT; cell++) {
        if (!widths[cell]) continue;
        const char *text = row->cells[cell];
        int padding = MAX_OF(widths[cell] - width_of(text), 0);
        int before = cell == CELL_SEVERITY || cell == CELL_PLACE ? 0 : padding;
        Style style = is_heading || cell == CELL_SEVERITY ? row->style : STYLE_PLAIN;
        page_add(page, STYLE_PLAIN, "  %*s", before, "");
        page_add(page, style, "%s", text);
        page_add(page, STYLE_PLAIN, "%*s", padding - before, "");
        used += 2 + padding + width_of(text);
    }
    const char *what = row->cells[CELL_WHAT];
    int room = page->display.width - used - 2;
    bool is_cut = room >= LEAST_MESSAGE_WIDTH && width_of(what) > room;
    const char *end = utf8_fit(what, is_cut ? room - 1 : INT32_MAX, &(int){0});
    page_line(page, is_heading ? row->style : STYLE_PLAIN, "  %.*s%s", (int)(end - what), what,
              is_cut ? "…" : "");
}

DistinctFindings summary_choose(Arena *arena, const DistinctFindings *heads, int most_losses,
                                int most_improvements) {
    bool has_heavy_loss = false;
    vec_each (head, *heads)
        has_heavy_loss |= !(*head)->is_brief && (*head)->finding.severity < SEVERITY_ACCEPTED;
    int light = has_heavy_loss ? 0 : MAX_LIGHT;
    DistinctFindings chosen = {0};
    vec_each (head, *heads) {
        bool is_gain = (*head)->finding.severity == SEVERITY_IMPROVEMENT;
        int *room = is_gain ? &most_improvements : (*head)->is_brief ? &light : &most_losses;
        if (!*room) continue;
        --*room;
        vec_push(arena, chosen, *head);
    }
    return chosen;
}

void summary_add(Page *page, const DistinctFindings *heads) {
    Arena *arena = page->text.arena;
    DistinctFindings listed = summary_choose(arena, heads, MAX_LOSSES, MAX_IMPROVEMENTS);
    VEC(SummaryRow) rows = {0};
    for (int rank = 0; rows.count < listed.count; rank++) {
        if (heads->items[rank] == listed.items[rows.count])
            vec_push(arena, rows, row_of(arena, heads->items[rank], rank + 1));
    }
    if (rows.count < 2) return;

    SummaryRow heading = {{"", "Worst first", [CELL_PLACE] = "Where", "What changed"}, STYLE_FAINT};
    if (listed.items[0]->finding.severity == SEVERITY_IMPROVEMENT)
        heading.cells[CELL_SEVERITY] = "Best first";
    for (CostKind kind = 0; kind < COST_COUNT; kind++)
        heading.cells[CELL_COSTS + kind] =
            summary_has_cost(arena, &listed, kind) ? summary_cost_heading(kind) : "";
    int widths[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        widths[cell] = width_of(heading.cells[cell]);
        vec_each (row, rows)
            widths[cell] = MAX_OF(widths[cell], MIN_OF(width_of(row->cells[cell]), MAX_PADDED));
    }

    page_gap(page);
    add_row(page, &heading, widths, true);
    vec_each (row, rows) add_row(page, row, widths, false);
    int more = heads->count - rows.count;
    if (more) page_line(page, STYLE_FAINT, "  ... and %d more", more);
}

Strings summary_lines(Arena *arena, const DistinctFindings *heads) {
    Page page = {text_new(arena)};
    summary_add(&page, heads);
    return page_lines(&page);
}
