#include "difftool/report/markdown/comment.h"

#include "normalizer/base/map.h"

// A comment may have 65,536 characters. This counts bytes, and leaves room for the note on what
// was left out, and for a bot's marker.
enum { MAX_BYTES = 64000 };

void comment_add(Comment *comment, CommentBlock block) {
    vec_push(comment->arena, comment->blocks, block);
}

void comment_paragraph(Comment *comment, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(comment->arena, format, arguments);
    va_end(arguments);
    comment_add(comment,
                (CommentBlock){0, "paragraph", arena_format(comment->arena, "%s\n", text)});
}

static int most_important_first(const void *left, const void *right) {
    const CommentBlock *a = *(const CommentBlock *const *)left;
    const CommentBlock *b = *(const CommentBlock *const *)right;
    if (a->priority != b->priority) return a->priority - b->priority;
    return (a > b) - (a < b);
}

// What has to stand between a block and the one before it, after a blank line; NULL for the next
// row of the same table or list, which needs no blank line either.
static const char *opening_of(const CommentBlock *block, const CommentBlock *previous) {
    if (!block->heading) return "";
    return previous && previous->heading == block->heading ? NULL : block->heading;
}

// It stops at the first block that does not fit, so nothing is shown without what it belongs to.
static bool *choose_blocks(const Comment *comment) {
    VEC(const CommentBlock *) order = {0};
    vec_each (block, comment->blocks) vec_push(comment->arena, order, block);
    vec_sort(order, most_important_first);
    bool *kept = NEW_ARRAY(comment->arena, bool, order.count);
    size_t size = 0;
    for (int i = 0; i < order.count; i++) {
        const CommentBlock *block = order.items[i];
        const char *opening = opening_of(block, i ? order.items[i - 1] : NULL);
        if (opening) size += 1 + strlen(opening);
        size += strlen(block->text);
        if (size > MAX_BYTES) break;
        kept[block - comment->blocks.items] = true;
    }
    return kept;
}

void comment_write(const Comment *comment, Text *text) {
    Arena *arena = comment->arena;
    const bool *kept = choose_blocks(comment);
    const CommentBlock *previous = NULL;
    Strings omitted = {0}; // the nouns, in order
    Map counts = {0};
    vec_each (block, comment->blocks) {
        if (!kept[block - comment->blocks.items]) {
            if (map_tally(arena, &counts, block->noun) == 1) vec_push(arena, omitted, block->noun);
            continue;
        }
        const char *opening = opening_of(block, previous);
        if (opening) text_format(text, "%s%s", text->length ? "\n" : "", opening);
        text_add(text, block->text);
        previous = block;
    }

    if (!omitted.count) return;
    vec_each (noun, omitted) {
        const int *count = map_get(&counts, *noun);
        *noun = arena_format(arena, "%d %s%s", *count, *noun, plural(*count));
    }
    text_format(text,
                "\n**Left out to stay under GitHub's 65,536 characters:** %s. The JSON report "
                "has them all.\n",
                strings_join(arena, &omitted, ", "));
}
