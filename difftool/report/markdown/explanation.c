// What the JIT did, as Markdown: for each method its remarks as lists, and its source collapsed.
#include "difftool/report/markdown/markdown.h"

#include "difftool/report/listing.h"
#include "difftool/report/overview.h"
#include "difftool/report/places.h"
#include "difftool/report/text/text.h"

enum { PRIORITY_PLACES = 1, PRIORITY_METHOD, PRIORITY_SOURCE };
enum { FEW_METHODS = 3 }; // they need no table

typedef struct {
    Comment *comment;
    const Explanation *explanation;
    Overview overview;
} Writer;

static void add_remarks(Text *text, Arena *arena, const Sources *sources, const Remarks *remarks) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        int depth = -1;
        vec_each (remark, *remarks) {
            if (remark->topic != topic || !remark->text) continue;
            if (depth < 0) text_format(text, "\n**%s**\n\n", topic_heading(topic));
            // A list may go only one level deeper at a time.
            depth = MIN_OF(remark->depth, depth + 1);
            text_format(text, "%*s- ", 2 * depth, "");
            if (remark->site && remark->site->line) {
                const char *file = sources_path(arena, sources, remark->site->method);
                const char *place = wording_place(arena, file, remark->site->line);
                text_format(text, "%s: ", markdown_code(arena, place));
            }
            text_format(text, "%s\n", markdown_prose(arena, remark->text));
        }
    }
}

static void add_method(Arena *arena, const Snapshot *snapshot, const Method *method,
                       void *context) {
    Writer *writer = context;
    Comment *comment = writer->comment;
    if (!body_is_wrapper(method->body))
        overview_add(comment->arena, &writer->overview, snapshot, method);
    const Sources *sources = &snapshot->sources;
    Remarks remarks = remarks_on(arena, sources, method, loop_estimates_of(arena, method),
                                 writer->explanation->all);
    Text text = text_new(comment->arena);
    text_format(&text, "### %s\n\n", markdown_code(arena, listing_title(arena, method->body)));
    text_format(&text, "%s on %s", compiler_title(method->body->compiler),
                markdown_prose(arena, snapshot_jdk_name(arena, snapshot)));
    if (snapshot->case_name)
        text_format(&text, ", case %s", markdown_prose(arena, snapshot->case_name));
    text_format(&text, ": %s.\n", listing_size(arena, method));
    add_remarks(&text, arena, sources, &remarks);
    comment_add(comment, (CommentBlock){PRIORITY_METHOD, "method", text.data});

    Page source = {text_new(arena)};
    text_source(&source, arena, sources, method, &remarks, writer->explanation->assembly);
    Strings lines = page_lines(&source);
    if (!lines.count) return;
    const char *listing = markdown_collapsed(comment->arena, "Source", "text", &lines);
    comment_add(comment, (CommentBlock){PRIORITY_SOURCE, "listing", listing});
}

static void add_places(Comment *comment, const Snapshot *snapshot) {
    Arena *arena = comment->arena;
    Text text = text_new(arena);
    text_format(&text, "**%s**\n\n", markdown_prose(arena, places_heading(arena, snapshot)));
    PlaceRows rows = places_rows(arena, snapshot);
    vec_each (row, rows) {
        bool is_method = row->place && row->place->signature;
        text_format(&text, "- %.1f%% %s%s\n", row->share,
                    is_method ? markdown_code(arena, row->title)
                              : markdown_prose(arena, row->title),
                    if_any(arena, " (", markdown_prose(arena, row->remark), ")"));
    }
    comment_add(comment, (CommentBlock){PRIORITY_PLACES, "list of places", text.data});
}

// It goes first, and can be made only when every method has been seen.
static void prepend_overview(Comment *comment, Overview *overview) {
    Arena *arena = comment->arena;
    overview_rank(arena, overview);
    int columns = 0;
    Strings cells = overview_cells(arena, overview, &columns);
    Text text = text_new(arena);
    text_format(&text, "**%s**\n\n", overview_title(arena, overview));
    text_add(&text, markdown_table_head(arena, &(Strings){cells.items, columns}));
    for (int first = columns; first < cells.count; first += columns) {
        Strings row = {cells.items + first, columns};
        vec_last(row) = markdown_code(arena, vec_last(row));
        text_add(&text, markdown_row(arena, &row));
    }
    Comment whole = {arena};
    comment_add(&whole, (CommentBlock){PRIORITY_PLACES, "table", text.data});
    vec_each (block, comment->blocks) comment_add(&whole, *block);
    *comment = whole;
}

bool markdown_explanation(Page *page, const Explanation *explanation, Error *error) {
    Arena *arena = page->text.arena;
    Comment comment = {arena};
    vec_each (snapshot, *explanation->snapshots) {
        if (explanation->is_sampled) add_places(&comment, *snapshot);
        vec_each (gap, (*snapshot)->gaps) {
            if (!gap->named && !gap->refused) continue;
            comment_paragraph(&comment, "❓ %s is not compiled by C2: %s.",
                              markdown_code(arena, gap->name), markdown_prose(arena, gap->reason));
        }
        Strings notes = snapshot_remarks(arena, *snapshot);
        vec_each (note, notes)
            comment_paragraph(&comment, "Note: %s.", markdown_prose(arena, *note));
    }
    Writer writer = {&comment, explanation};
    if (!each_chosen_method(explanation->snapshots, false, add_method, &writer, error))
        return false;
    if (writer.overview.rows.count > FEW_METHODS && !explanation->is_sampled)
        prepend_overview(&comment, &writer.overview);
    if (!comment.blocks.count) comment_paragraph(&comment, "❓ No chosen method has C2 code.");
    comment_write(&comment, &page->text);
    return true;
}
