// A Markdown document that fits in a GitHub comment. It is put together from blocks; when they are
// too many, the least important are left out, and the document says so.
#pragma once

#include "difftool/report/markdown/syntax.h"

typedef struct {
    int priority;     // 0 is the most important. Among equals, the earlier block is
    const char *noun; // what it is, for counting those that are left out: "table row"
    const char *text; // ends with a line break
    // For a row of a table or a list: what goes above the first of them that is kept, be it only
    // "". Rows belong together if they share this pointer. NULL for a block that stands alone.
    const char *heading;
} CommentBlock;

typedef struct {
    Arena *arena;
    VEC(CommentBlock) blocks;
} Comment;

void comment_add(Comment *comment, CommentBlock block);
// A paragraph of the highest priority.
PRINTF_LIKE(2) void comment_paragraph(Comment *comment, const char *format, ...);
// Appends the blocks that fit, in the order in which they were added.
void comment_write(const Comment *comment, Text *text);
