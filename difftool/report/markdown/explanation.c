#include "difftool/report/markdown/markdown.h"

#include "difftool/report/listing.h"
#include "difftool/report/text/text.h"
#include "difftool/report/wording.h"

enum { RANK_METHOD = 1, RANK_SOURCE };

typedef struct {
    Sheet sheet;
    const ExplainOptions *options;
} Explanation;

static void add_topic(Text *text, Arena *arena, const Snapshot *snapshot, const Remarks *remarks,
                      Topic topic) {
    int depth = -1; // a list may go only one level deeper at a time
    vec_each (remark, *remarks) {
        if (remark->topic != topic || !remark->text) continue;
        if (depth < 0) text_format(text, "\n**%s**\n\n", topic_heading(topic));
        depth = MIN_OF(remark->depth, depth + 1);
        const Site *site = remark->site;
        text_format(text, "%*s- ", 2 * depth, "");
        if (site && site->line)
            text_format(text, "%s: ",
                        markdown_code(arena, wording_place(arena,
                                                           sources_path(arena, &snapshot->sources,
                                                                        site->method),
                                                           site->line)));
        text_format(text, "%s\n", markdown_prose(arena, remark->text));
    }
}

static void add_method(Arena *arena, const Snapshot *snapshot, const Method *method,
                       void *context) {
    Explanation *explanation = context;
    Sheet *sheet = &explanation->sheet;
    Remarks remarks =
        remarks_on(arena, &snapshot->sources, method, explanation->options->all_calls);
    Text text = text_new(sheet->arena);
    text_format(&text, "### %s\n\nC2 on %s%s%s: %d instructions, %d of them on paths that run.\n",
                markdown_code(arena, listing_title(arena, method->body)),
                markdown_prose(arena, snapshot_jdk_name(arena, snapshot)),
                snapshot->case_name ? ", case " : "",
                markdown_prose(arena, snapshot->case_name ? snapshot->case_name : ""),
                method->graph.insns.count, method->hot_instructions);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        add_topic(&text, arena, snapshot, &remarks, topic);
    sheet_add(sheet, (Piece){RANK_METHOD, NULL, "method", text.data});
    Page source = {text_new(arena)};
    text_source(&source, arena, snapshot, method, &remarks, explanation->options->assembly);
    Strings lines = strings_split(arena, source.text.data, "\n");
    if (lines.count)
        sheet_add(sheet, (Piece){RANK_SOURCE, NULL, "listing",
                                 markdown_collapsed(sheet->arena, "Source",
                                                    markdown_block(arena, "text", &lines))});
}

static void add_gaps(Sheet *sheet, const Snapshot *snapshot) {
    Arena *arena = sheet->arena;
    Strings remarks = snapshot_remarks(arena, snapshot);
    vec_each (gap, snapshot->gaps) {
        if (gap->named || gap->refused)
            sheet_say(sheet, "❓ %s is not compiled by C2: %s.", markdown_code(arena, gap->name),
                      markdown_prose(arena, gap->reason));
    }
    vec_each (remark, remarks) sheet_say(sheet, "Note: %s.", markdown_prose(arena, *remark));
}

bool markdown_explanation(Page *page, const Snapshots *snapshots, const ExplainOptions *options,
                          Error *error) {
    Explanation explanation = {{page->text.arena}, options};
    vec_each (snapshot, *snapshots) add_gaps(&explanation.sheet, *snapshot);
    if (!each_chosen_method(snapshots, add_method, &explanation, error)) return false;
    if (!explanation.sheet.pieces.count)
        sheet_say(&explanation.sheet, "❓ No chosen method has C2 code.");
    sheet_finish(&explanation.sheet, &page->text);
    return true;
}
