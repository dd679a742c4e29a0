// What the JIT did, as text: a page for each method, with its remarks by topic and then its source.
// Nobody reads the pages of a whole application, so that gets a table of where to look instead.
// A sampled run has a table of where its time went, and pages for its hottest methods.
#include "difftool/report/text/text.h"

#include "difftool/report/listing.h"
#include "difftool/report/overview.h"
#include "difftool/report/places.h"
#include "normalizer/names.h"

#include <inttypes.h>

enum { MAX_PAGES = 12, MAX_HOT_PAGES = 5 };

typedef struct {
    Page *page;
    const Explanation *explanation;
    Overview overview;
    Strings wrappers; // the names of those that the overview leaves out
    int wrapper_count;
    int hot_bodies; // of the sampled run at hand, so far
} Writer;

// `own_file` is the method's, in which a line needs no file name.
static void add_remarks(Page *page, Arena *arena, const Sources *sources, const char *own_file,
                        const Remarks *remarks) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        bool has_heading = false;
        vec_each (remark, *remarks) {
            if (remark->topic != topic || !remark->text) continue;
            if (!has_heading) page_line(page, STYLE_BOLD, "  %s", topic_heading(topic));
            has_heading = true;
            page_add(page, STYLE_PLAIN, "    %*s", 2 * remark->depth, "");
            if (remark->site && remark->site->line) {
                const char *file = sources_path(arena, sources, remark->site->method);
                const char *prefix =
                    same(file, own_file) ? "line " : arena_format(arena, "%s:", file);
                page_add(page, STYLE_CYAN, "%s%d: ", prefix, remark->site->line);
            }
            page_line(page, STYLE_PLAIN, "%s", remark->text);
        }
    }
}

static void add_page(Arena *arena, const Snapshot *snapshot, const Method *method, void *context) {
    const Writer *writer = context;
    Page *page = writer->page;
    const Body *body = method->body;
    const Sources *sources = &snapshot->sources;
    const char *file = sources_path(arena, sources, body->name);
    page_gap(page);
    page_add(page, STYLE_BOLD, "%s", listing_title(arena, body));
    page_line(page, STYLE_PLAIN, "  %s%s", listing_place(arena, sources, body),
              if_any(arena, ", case ", snapshot->case_name, ""));
    const char *fingerprint =
        arena_format(arena, "; fingerprint %016" PRIx64, method_fingerprint(method)->hash);
    page_line(page, STYLE_FAINT, "  %s on %s: %s%s", compiler_title(body->compiler),
              snapshot_jdk_name(arena, snapshot), listing_size(arena, method),
              body_has_code(body) ? fingerprint : "");
    if (body->osr) {
        const Body *first = snapshot_entry(snapshot, body->name, body->signature)->body;
        bool is_only_osr = first->osr && !snapshot->is_dump;
        const char *why = "";
        if (is_only_osr) why = ", and was never called often enough for a standard body";
        if (first->standard_failure)
            why = arena_format(arena, ". C2 gave up on a standard body (%s)",
                               first->standard_failure);
        page_line(page, STYLE_FAINT, "  It was compiled to be entered in mid-loop%s.", why);
    }
    // Damage is named among the remarks, and is not Capstone's fault.
    if (method->undecoded && !method->missing)
        page_line(
            page, STYLE_FAINT,
            "  %d instructions are unknown to this Capstone, and were classed by their encoding.",
            method->undecoded);

    Remarks remarks = remarks_on(arena, sources, method, loop_estimates_of(arena, method),
                                 writer->explanation->all);
    add_remarks(page, arena, sources, file, &remarks);
    text_source(page, arena, sources, method, &remarks, writer->explanation->assembly);
}

static void add_row(Arena *scratch, const Snapshot *snapshot, const Method *method, void *context) {
    Writer *writer = context;
    (void)scratch;
    Arena *arena = writer->page->text.arena; // the row outlasts the method
    const Body *body = method->body;
    if (body_is_wrapper(body)) {
        strings_add_once(arena, &writer->wrappers, name_without_package(body->name));
        writer->wrapper_count++;
        return;
    }
    overview_add(arena, &writer->overview, snapshot, method);
}

static void add_overview(Page *page, Overview *overview) {
    Arena *arena = page->text.arena;
    overview_rank(arena, overview);
    page_line(page, STYLE_BOLD, "%s", overview_title(arena, overview));
    page_end_line(page);
    int columns = 0;
    Strings cells = overview_cells(arena, overview, &columns);
    page_table(page, &cells, columns);
    page_end_line(page);
    page_line(page, STYLE_PLAIN, "%sFor a method's page, add --method NAME; for every page, --all.",
              overview->lacks_code ? "" : "This ranks the code, not the time spent in it. ");
}

static void add_wrappers(Writer *writer) {
    enum { MOST_NAMES = 8 };
    Page *page = writer->page;
    Strings named = {writer->wrappers.items, MIN_OF(writer->wrappers.count, MOST_NAMES)};
    page_gap(page);
    page_line(page, STYLE_PLAIN,
              "Not ranked: %d native wrapper%s, which the JVM made to call %s%s. --all shows them.",
              writer->wrapper_count, plural(writer->wrapper_count),
              strings_join(page->text.arena, &named, ", "),
              named.count < writer->wrappers.count ? " and more" : "");
}

void text_gaps(Page *page, const Snapshot *snapshot) {
    Arena *arena = page->text.arena;
    vec_each (gap, snapshot->gaps) {
        if (!gap->named && !gap->refused) continue;
        page_gap(page);
        const char *name = arena_format(arena, "%s%s", gap->name, gap->signature);
        page_line(page, STYLE_YELLOW, "%s is not compiled by C2: %s.", name_in_java(arena, name),
                  gap->reason);
    }
    Strings remarks = snapshot_remarks(arena, snapshot);
    if (remarks.count) page_gap(page);
    vec_each (remark, remarks) page_line(page, STYLE_PLAIN, "Note: %s.", *remark);
}

static void add_hot_page(Arena *arena, const Snapshot *snapshot, const Method *method,
                         void *context) {
    Writer *writer = context;
    if (++writer->hot_bodies <= MAX_HOT_PAGES || writer->explanation->all)
        add_page(arena, snapshot, method, writer);
}

static bool add_sampled_run(Page *page, const Explanation *explanation, Snapshot *snapshot,
                            Error *error) {
    Arena *arena = page->text.arena;
    page_gap(page);
    page_line(page, STYLE_BOLD, "%s", places_heading(arena, snapshot));
    PlaceRows rows = places_rows(arena, snapshot);
    vec_each (row, rows) {
        page_add(page, STYLE_PLAIN, "  %5.1f%%  %s", row->share, row->title);
        page_line(page, STYLE_FAINT, "%s", if_any(arena, " (", row->remark, ")"));
    }
    Writer writer = {page, explanation};
    if (!each_chosen_method(&(Snapshots){&snapshot, 1}, false, add_hot_page, &writer, error))
        return false;
    int left_out = explanation->all ? 0 : writer.hot_bodies - MAX_HOT_PAGES;
    if (left_out > 0) {
        page_gap(page);
        page_line(page, STYLE_PLAIN, "For the %d cooler page%s, add --all.", left_out,
                  plural(left_out));
    }
    text_gaps(page, snapshot);
    return true;
}

bool text_explanation(Page *page, const Explanation *explanation, Error *error) {
    const Snapshots *snapshots = explanation->snapshots;
    if (explanation->is_sampled) {
        vec_each (snapshot, *snapshots) {
            if (!add_sampled_run(page, explanation, *snapshot, error)) return false;
        }
        return true;
    }
    int methods = 0;
    vec_each (snapshot, *snapshots) methods += snapshot_chosen(page->text.arena, *snapshot).count;
    bool has_pages = explanation->all || methods <= MAX_PAGES;
    Writer writer = {page, explanation};
    if (!each_chosen_method(snapshots, has_pages, has_pages ? add_page : add_row, &writer, error))
        return false;
    if (writer.overview.rows.count) add_overview(page, &writer.overview);
    if (writer.wrapper_count) add_wrappers(&writer);
    vec_each (snapshot, *snapshots) text_gaps(page, *snapshot);
    return true;
}
