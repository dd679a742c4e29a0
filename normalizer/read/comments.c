#include "normalizer/read/comments.h"

#include "normalizer/names.h"

#include <stdio.h>
#include <stdlib.h>

static const char *intern(Comments *comments, const char *start, const char *end) {
    while (end > start && end[-1] == ' ') end--;
    return map_intern(comments->arena, comments->pool, start, end);
}

static const char *intern_without_noise(Comments *comments, const char *start, const char *end) {
    while (end > start && end[-1] == ' ') end--;
    void **clean = map_place(comments->arena, comments->pool, start, (size_t)(end - start));
    if (!*clean) *clean = name_without_noise(comments->arena, start, end);
    return *clean;
}

// "K::kernel@18 (line 7)"
static void read_frame(Comments *comments, const char *text) {
    if (starts_with(text, "(reexecute) ")) text += strlen("(reexecute) ");
    const char *at_sign = strrchr(text, '@');
    Site frame = {0};
    const char *rest = at_sign ? scan_int(at_sign + 1, &frame.bci) : NULL;
    if (!rest || comments->frame_count == MAX_FRAMES) return;
    if (starts_with(rest, " (line ")) scan_int(rest + strlen(" (line "), &frame.line);
    frame.line = MAX_OF(frame.line, 0);
    frame.method = intern_without_noise(comments, text, at_sign);
    comments->frames[comments->frame_count++] = frame;
}

// "invokestatic mix {reexecute=0 rethrow=0 return_oop=0}". After a name as short as "new", JDK 8
// keeps the first frame on the same line.
static void read_bytecode(Comments *comments, const char *text) {
    const char *frame = strstr(text, "; - ");
    const char *details = frame ? frame : strstr(text, " {re");
    comments->note.bytecode = intern(comments, text, details ? details : text + strlen(text));
    comments->frame_count = 0;
    if (frame) read_frame(comments, frame + strlen("; - "));
}

// Of a comment whose opening brace comes just before `text`. NULL if it is not closed.
static const char *closing_brace(const char *text) {
    for (int depth = 1; (text = strpbrk(text, "{}")); text++) {
        depth += *text == '{' ? 1 : -1;
        if (!depth) return text;
    }
    return NULL;
}

// A string constant may hold any brace, and its end is missing when it holds a line break.
static const char *end_of_string(const char *text) {
    const char *end = text + strlen(text);
    while (end[-1] == ' ') end--;
    return end - (end[-1] == '}');
}

// "metadata('K')}". What follows the brace is someone else's, as JITWatch's "*** SAFEPOINT POLL
// ***" is, or a reader's arrow.
static void read_reloc(Comments *comments, const char *text) {
    comments->is_in_string = starts_with(text, "oop(\"");
    const char *end = comments->is_in_string ? end_of_string(text) : closing_brace(text);
    if (!end) {
        comments->has_broken_comment = true;
        end = text + strlen(text);
    }
    const char *reloc = intern_without_noise(comments, text, end);
    if (!is_one_of(reloc, "no_reloc other post_call_nop")) comments->note.reloc = reloc;
}

static void read_state(Comments *comments, const char *text) {
    const char *handler = after_marker(text, "implicit exception: dispatches to ");
    if (handler) comments->note.faults_to = strtoull(handler, NULL, 16);
    if (strstr(text, "OopMap")) comments->note.safepoint = true;
    if (starts_with(text, "OopMap{") && strstr(text, "off=")) comments->has_jdk8_maps = true;
}

void comments_name_stub(Comments *comments, const char *text) {
    char target[128];
    const char *end, *name = name_of_stub(text, &end);
    snprintf(target, sizeof target, "Stub::%.*s", (int)(end - name), name);
    comments->note.target = intern(comments, target, target + strlen(target));
}

void comments_read(Comments *comments, const char *text) {
    const char *rest = skip_blanks(text + 1);
    if (text[1] == '*') {
        read_bytecode(comments, text + 2);
    } else if (starts_with(rest, "- ")) {
        read_frame(comments, skip_blanks(rest + 2));
    } else if (*rest == '{') {
        read_reloc(comments, rest + 1);
    } else {
        read_state(comments, rest);
    }
}

void comments_move_to(Comments *comments, uint64_t address) {
    Note *note = &comments->note;
    while (comments->frame_count > 0) {
        const Site *frame = &comments->frames[--comments->frame_count];
        note->site = body_site(comments->arena, comments->body, frame->method, frame->bci,
                               frame->line, note->site);
    }
    // A region may open with the comments of an instruction that it does not show.
    if (note->address && !note_is_empty(note)) vec_push(comments->scratch, comments->notes, *note);
    *note = (Note){.address = address};
    comments->is_in_string = false;
}
