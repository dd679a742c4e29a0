#include "normalizer/read/lines.h"

#include "normalizer/base/text.h"

#include <errno.h>
#include <unistd.h>

// The longest real lines are class paths in a log's header, of some hundred kilobytes.
enum { FIRST_WINDOW_BYTES = 64 * 1024, MAX_LINE_BYTES = 16 * 1024 * 1024 };

bool lines_open(Lines *lines, Arena *arena, const char *path, Error *error) {
    bool is_stdin = same(path, "-");
    *lines = (Lines){.arena = arena, .name = is_stdin ? "standard input" : path};
    lines->file = is_stdin ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!lines->file)
        return fail(error, "%s: cannot open it: %s. Check the path.", lines->name, strerror(errno));
    lines->capacity = FIRST_WINDOW_BYTES;
    lines->buffer = arena_alloc(arena, 1, lines->capacity + 1);
    return true;
}

void lines_from_memory(Lines *lines, Arena *arena, const char *name, const char *data,
                       size_t size) {
    *lines = (Lines){.arena = arena, .name = name, .end = size, .capacity = size};
    lines->buffer = arena_slice(arena, data, data + size);
}

static bool make_room(Lines *lines) {
    size_t pending = lines->end - lines->start;
    char *window = lines->buffer;
    if (pending == lines->capacity) {
        if (pending >= MAX_LINE_BYTES) {
            lines->problem = "a line is longer than 16 MiB";
            return false;
        }
        lines->capacity *= 2;
        window = arena_alloc(lines->arena, 1, lines->capacity + 1);
    }
    lines->buffer = memmove(window, lines->buffer + lines->start, pending);
    lines->start = 0;
    lines->end = pending;
    return true;
}

static bool refill(Lines *lines) {
    if (!lines->file || lines->problem || !make_room(lines)) return false;
    int size =
        gzread(lines->file, lines->buffer + lines->end, (unsigned)(lines->capacity - lines->end));
    int code = Z_OK;
    if (size <= 0) gzerror(lines->file, &code);
    if (code != Z_OK)
        lines->problem =
            code == Z_ERRNO ? strerror(errno) : "the gzip data is damaged or cut short";
    lines->end += (size_t)MAX_OF(size, 0);
    return size > 0;
}

static char *take_line(Lines *lines, char *end, size_t next_start) {
    char *line = lines->buffer + lines->start;
    while (end > line && end[-1] == '\r') end--;
    *end = '\0';
    lines->start = next_start;
    if (lines->number++ == 0 && starts_with(line, "\xef\xbb\xbf")) line += 3;
    return line;
}

static char *read_line(Lines *lines) {
    do {
        char *newline = memchr(lines->buffer + lines->start, '\n', lines->end - lines->start);
        if (newline) return take_line(lines, newline, (size_t)(newline + 1 - lines->buffer));
    } while (refill(lines));
    if (lines->problem || lines->start == lines->end) return NULL;
    return take_line(lines, lines->buffer + lines->end, lines->end);
}

char *lines_next(Lines *lines) {
    if (!lines->repeat) lines->last = read_line(lines);
    lines->repeat = false;
    return lines->last;
}

const char *lines_peek(Lines *lines) {
    const char *line = lines_next(lines);
    lines->repeat = true;
    return line;
}

bool lines_close(Lines *lines, Error *error) {
    if (lines->file) gzclose(lines->file);
    lines->file = NULL;
    return !lines->problem ||
           fail(error, "%s: cannot read it: %s. Check that it is a whole text file.", lines->name,
                lines->problem);
}
