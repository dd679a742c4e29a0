#include "normalizer/read/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_WINDOW_BYTES = 128 * 1024,
    PASSAGE_WINDOW_BYTES = 32 * 1024,
    // The longest real lines are class paths in a log's header, of some hundred kilobytes.
    MAX_LINE_BYTES = 16 * 1024 * 1024,
    // Real logs shrink to a tenth or a twentieth. Small files may shrink as much as they like.
    MAX_GZIP_RATIO = 100,
    FREE_GZIP_BYTES = 64 * 1024 * 1024,
};

#define LINE_TOO_LONG "a line is longer than 16 MiB"
#define GZIP_DAMAGED "the gzip data is damaged or cut short"
#define GZIP_TOO_LARGE "it unpacks to over 64 MiB and over 100 times its size, as no real dump does"

static bool unpacks_too_far(int64_t packed, int64_t unpacked) {
    return unpacked > FREE_GZIP_BYTES && unpacked / MAX_GZIP_RATIO > packed;
}

bool lines_open(Lines *lines, Arena *arena, const char *path, Error *error) {
    bool is_stdin = same(path, "-");
    *lines = (Lines){.arena = arena, .name = is_stdin ? "standard input" : path};
    lines->file = is_stdin ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!lines->file)
        return fail(error, "%s: cannot open it: %s. Check the path.", lines->name, strerror(errno));
    struct stat status;
    lines->is_on_disk = !is_stdin && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    lines->capacity = FIRST_WINDOW_BYTES;
    lines->buffer = arena_alloc(arena, 1, lines->capacity + 1);
    return true;
}

bool lines_can_be_reread(const Lines *lines) {
    return lines->is_on_disk && gzdirect(lines->file) && !lines->utf16 &&
           !lines->ends_lines_with_cr;
}

void lines_rewind(Lines *lines) {
    assert(lines_can_be_reread(lines));
    if (gzrewind(lines->file) != 0) lines->problem = strerror(errno);
    lines->offset = lines->number = 0;
    lines->start = lines->end = 0;
}

void lines_reopen(Lines *lines, Arena *arena, const char *path) {
    *lines = (Lines){.arena = arena, .name = path, .has_begun = true};
    lines->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    lines->reads_passages = lines->descriptor >= 0;
    if (!lines->reads_passages) lines->problem = strerror(errno);
    lines->capacity = PASSAGE_WINDOW_BYTES;
    lines->buffer = arena_alloc(arena, 1, lines->capacity + 1);
}

void lines_go_to(Lines *lines, Passage passage) {
    lines->offset = passage.start;
    lines->passage_end = passage.end;
    lines->number = passage.first_line - 1;
    lines->start = lines->end = 0;
}

static Text gunzip(Lines *lines, const char *data, size_t size) {
    Text text = text_new(lines->arena);
    z_stream stream = {.next_in = (Bytef *)data, .avail_in = (uInt)size};
    int code = inflateInit2(&stream, MAX_WBITS + 16);
    while (code == Z_OK && !unpacks_too_far((int64_t)size, text.length) &&
           text.length < INT_MAX / 2) {
        char chunk[16384];
        stream.next_out = (Bytef *)chunk;
        stream.avail_out = sizeof chunk;
        code = inflate(&stream, Z_NO_FLUSH);
        text_add_bytes(&text, chunk, sizeof chunk - stream.avail_out);
        if (code == Z_STREAM_END && stream.avail_in) code = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (code != Z_STREAM_END) lines->problem = code == Z_OK ? GZIP_TOO_LARGE : GZIP_DAMAGED;
    return text;
}

// Windows PowerShell redirects output to UTF-16. Without a byte-order mark, that shows by the zero
// that goes with each ASCII character.
static const char *utf16_name(const char *piece, size_t size) {
    if (size < 4) return NULL;
    if (memcmp(piece, "\xff\xfe", 2) == 0 || (piece[0] && !piece[1] && piece[2] && !piece[3]))
        return "UTF-16LE";
    if (memcmp(piece, "\xfe\xff", 2) == 0 || (!piece[0] && piece[1] && !piece[2] && piece[3]))
        return "UTF-16BE";
    return NULL;
}

// Writes the piece at the window's end as UTF-8, and returns how many bytes that took.
static size_t convert_utf16(Lines *lines, const char *piece, size_t size) {
    iconv_t converter = iconv_open("UTF-8", lines->utf16);
    if ((intptr_t)converter == -1) {
        lines->problem = "this system's iconv has no UTF-16";
        return 0;
    }
    Text *input = &lines->unconverted;
    text_add_bytes(input, piece, size);
    char *in = input->data, *start = lines->buffer + lines->end, *out = start;
    size_t left = (size_t)input->length, room = lines->capacity - lines->end;
    // Java's strings may hold half of a surrogate pair, which is no character and is passed over.
    for (; iconv(converter, &in, &left, &out, &room) == (size_t)-1 && errno == EILSEQ; left -= 2)
        in += 2;
    iconv_close(converter);
    memmove(input->data, in, left);
    text_truncate(input, (int)left);
    return (size_t)(out - start);
}

// Takes in the `size` bytes that were put at the window's end, as UTF-8 whose lines end in LF or
// CRLF. The first piece decides how the whole text is read.
static void take_piece(Lines *lines, size_t size) {
    char *piece = lines->buffer + lines->end;
    if (!lines->has_begun) {
        lines->has_begun = true;
        lines->utf16 = utf16_name(piece, size);
        lines->unconverted = text_new(lines->arena);
        lines->ends_lines_with_cr = !memchr(piece, '\n', size) && memchr(piece, '\r', size);
    }
    if (lines->utf16) size = convert_utf16(lines, piece, size);
    for (size_t i = 0; lines->ends_lines_with_cr && i < size; i++) {
        if (piece[i] == '\r') piece[i] = '\n';
    }
    lines->end += size;
    assert(lines->end <= lines->capacity);
}

void lines_from_memory(Lines *lines, Arena *arena, const char *name, const char *data,
                       size_t size) {
    *lines = (Lines){.arena = arena, .name = name};
    if (size > 2 && data[0] == '\x1f' && data[1] == '\x8b') {
        Text text = gunzip(lines, data, size);
        data = text.data;
        size = lines->problem ? 0 : (size_t)text.length;
    }
    lines->capacity = utf16_name(data, size) ? size + size / 2 : size; // two bytes may become three
    lines->buffer = memcpy(arena_alloc(arena, 1, lines->capacity + 1), data, size);
    take_piece(lines, size);
}

static bool make_room(Lines *lines) {
    size_t pending = lines->end - lines->start;
    char *window = lines->buffer;
    if (pending > MAX_LINE_BYTES + strlen("\r")) {
        lines->problem = LINE_TOO_LONG;
        return false;
    }
    if (pending > lines->capacity / 2) {
        lines->capacity *= 2;
        window = arena_alloc(lines->arena, 1, lines->capacity + 1);
    }
    lines->buffer = memmove(window, lines->buffer + lines->start, pending);
    lines->offset += (int64_t)lines->start;
    lines->start = 0;
    lines->end = pending;
    return true;
}

static const char *reading_problem(gzFile file) {
    int code = Z_OK;
    gzerror(file, &code);
    if (code != Z_OK) return code == Z_ERRNO ? strerror(errno) : GZIP_DAMAGED;
    // A pipe has no offset, so it may unpack to as much as a file of 64 MiB may.
    int64_t packed = gzdirect(file) ? INT64_MAX : gzoffset(file);
    if (packed < 0) packed = FREE_GZIP_BYTES;
    return unpacks_too_far(packed, gztell(file)) ? GZIP_TOO_LARGE : NULL;
}

static bool refill_from_passage(Lines *lines) {
    int64_t next = lines->offset + (int64_t)lines->end;
    if (next == lines->passage_end || lines->problem || !make_room(lines)) return false;
    size_t wanted = MIN_OF(lines->capacity - lines->end, (size_t)(lines->passage_end - next));
    ssize_t size = pread(lines->descriptor, lines->buffer + lines->end, wanted, next);
    if (size <= 0) {
        lines->problem = size ? strerror(errno) : LINES_CHANGED;
        return false;
    }
    lines->end += (size_t)size;
    return true;
}

static bool refill(Lines *lines) {
    if (lines->reads_passages) return refill_from_passage(lines);
    if (!lines->file || lines->problem || !make_room(lines)) return false;
    char *free_part = lines->buffer + lines->end;
    // Half of the room is left for text that grows when it is converted.
    int size = gzread(lines->file, free_part, (unsigned)(lines->capacity - lines->end) / 2);
    lines->problem = reading_problem(lines->file);
    if (size <= 0) return false;
    take_piece(lines, (size_t)size);
    return true;
}

// Comments start far to the right. There is a character at `end`, and it is no space.
static const char *skip_indentation(const char *at, const char *end) {
    while (end - at >= 8 && memcmp(at, "        ", 8) == 0) at += 8;
    while (*at == ' ') at++;
    return at;
}

static char *take_line(Lines *lines, char *end, size_t next_start) {
    char *line = lines->buffer + lines->start;
    while (end > line && end[-1] == '\r') end--;
    if (end - line > MAX_LINE_BYTES) {
        lines->problem = LINE_TOO_LONG;
        lines->start = lines->end;
        return NULL;
    }
    *end = '\0';
    if (!lines->number && starts_with(line, "\xef\xbb\xbf")) line += 3;
    lines->number += lines->number < INT_MAX;
    lines->place = (Passage){lines->offset + (int64_t)lines->start,
                             lines->offset + (int64_t)next_start, lines->number};
    lines->indentation = (int)(skip_indentation(line, end) - line);
    lines->start = next_start;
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

static bool is_row(const char *at, const char *newline) {
    if (newline - at > MAX_LINE_BYTES) return false; // take_line() refuses it
    at = skip_indentation(at, newline);
    return at == newline || *at == ';' || (at[0] == '0' && at[1] == 'x');
}

void lines_skip_rows(Lines *lines) {
    const char *at = lines->buffer + lines->start, *end = lines->buffer + lines->end;
    for (const char *newline;
         (newline = memchr(at, '\n', (size_t)(end - at))) && is_row(at, newline); at = newline + 1)
        lines->number += lines->number < INT_MAX;
    lines->start = (size_t)(at - lines->buffer);
}

const char *lines_peek(Lines *lines) {
    const char *line = lines_next(lines);
    lines->repeat = true;
    return line;
}

bool lines_close(Lines *lines, Error *error) {
    if (lines->file) gzclose(lines->file);
    if (lines->reads_passages) close(lines->descriptor);
    lines->file = NULL;
    lines->reads_passages = false;
    return !lines->problem ||
           fail(error, "%s: cannot read it: %s. Check that it is a whole text file.", lines->name,
                lines->problem);
}
