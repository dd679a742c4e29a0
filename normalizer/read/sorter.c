// A line is held back until the next shows whether it was broken in two.
#include "normalizer/read/sorter.h"

#include "normalizer/read/margin.h"
#include "normalizer/read/rows.h"
#include "normalizer/read/vm.h"

static void release_held_line(Sorter *sorter) {
    char *line = sorter->held.data;
    if (!sorter->held.length) return;
    while (sorter->held.length && line[sorter->held.length - 1] == ' ')
        line[--sorter->held.length] = '\0';
    tag_unescape(line);
    sorter->assembly.place = sorter->held_place;
    sorter->assembly.draft.line = sorter->held_place.first_line;
    if (!assembly_read_line(&sorter->assembly, line, sorter->held_heat))
        vm_read_line(sorter->arena, sorter->listing, line);
    text_truncate(&sorter->held, 0);
}

static void read_tags(Sorter *sorter, char *at) {
    Tag tag;
    if (sorter->assembly.state == BETWEEN_BODIES && !compile_log_wants(&sorter->log, at)) return;
    while ((at = tag_parse(at, &tag))) {
        // Another thread can cut in anywhere, even in the middle of a line.
        if (!same(tag.name, "writer")) release_held_line(sorter);
        if (same(tag.name, "/print_nmethod") || same(tag.name, "/tty"))
            assembly_end_body(&sorter->assembly);
        if (same(tag.name, "nmethod") && sorter->listing->vm->release <= 8)
            blobs_meet_tag(&sorter->assembly.blobs, &tag);
        if (same(tag.name, "jitlog")) vm_read_line(sorter->arena, sorter->listing, "<jitlog>");
        compile_log_read_tag(&sorter->log, &tag);
    }
}

// Outside a log, "<init>" is not escaped, so only these tags are looked for inside a line.
static char *find_glued_tag(char *line) {
    for (char *at = line; (at = strchr(at, '<')); at++) {
        if (starts_with(at, "<writer ") ||
            is_one_of(at, "</print_nmethod>* </tty>* <print_nmethod*"))
            return at;
    }
    return NULL;
}

// A web page gives no-break spaces for the ones that it was asked to keep, and an editor tabs.
static void make_spaces_plain(char *line) {
    for (char *at = line; (at = strchr(at, '\t'));) *at = ' ';
    char *out = strstr(line, "\xc2\xa0");
    if (!out) return;
    for (const char *at = out; *at; at++) {
        bool is_hard = starts_with(at, "\xc2\xa0");
        *out++ = (char)(is_hard ? ' ' : *at);
        at += is_hard;
    }
    *out = '\0';
}

static void hold_line(Sorter *sorter, const char *line, const char *text, float heat) {
    enum { LONGEST_JOINED_LINE = 16 * 1024 };
    Text *held = &sorter->held;
    if (held->length && held->length < LONGEST_JOINED_LINE &&
        row_is_continued_by(held->data, sorter->held_was_cut, text)) {
        // Blanks may be part of the rest, unless a margin came before it.
        text_add(held, skip_blanks(line) == text ? line : text);
        return;
    }
    release_held_line(sorter);
    text_add(held, text);
    sorter->held_place = sorter->lines->place;
    sorter->held_heat = heat;
}

static void read_text(Sorter *sorter, char *line, char *text, float heat) {
    bool is_plain = !strpbrk(text, "<\t\xc2"); // as nearly every line is
    char *tag = is_plain ? NULL : find_glued_tag(text);
    if (tag) *tag = '\0';
    if (!is_plain && !strstr(text, "oop(\"")) make_spaces_plain(text);
    const char *version = sorter->harness.vm_version;
    bool is_cut = harness_remove(&sorter->harness, text) || tag;
    if (version != sorter->harness.vm_version)
        vm_read_line(sorter->arena, sorter->listing, sorter->harness.vm_version);
    if (*skip_blanks(text)) {
        // The last line was cut at its very end, and this one within its address.
        bool is_fresh = sorter->follows_blank || starts_with(line, "  0");
        if (is_fresh && is_cut && row_is_start_of_address(skip_blanks(text)))
            release_held_line(sorter);
        hold_line(sorter, line, skip_blanks(text), heat);
        sorter->held_was_cut = is_cut;
        sorter->follows_blank = false;
    }
    if (!tag) return;
    *tag = '<';
    read_tags(sorter, tag);
}

static bool is_row(const char *text) { return *text == ';' || (text[0] == '0' && text[1] == 'x'); }

// `text` is the line without its indentation.
static void read_line(Sorter *sorter, char *line, char *text) {
    float heat = 0;
    if (!is_row(text)) text = margin_skip(line, &heat);
    if (*text == '<' && !starts_with(text + 1, "init>") && !starts_with(text + 1, "clinit>")) {
        read_tags(sorter, text);
    } else if (*text) {
        read_text(sorter, line, text, heat);
    } else {
        sorter->follows_blank = true;
    }
}

Sorter *sorter_new(Arena *arena, Arena *scratch, Listing *listing, Lines *lines) {
    Sorter *sorter = NEW(scratch, Sorter);
    sorter->arena = sorter->harness.arena = sorter->log.arena = arena;
    sorter->listing = sorter->log.listing = listing;
    sorter->lines = lines;
    sorter->log.lines = lines;
    sorter->held = text_new(scratch);
    AssemblyReader *assembly = &sorter->assembly;
    assembly->arena = assembly->draft.arena = arena;
    assembly->blobs.arena = scratch;
    assembly->listing = listing;
    assembly->harness = &sorter->harness;
    assembly->lines = lines;
    return sorter;
}

// Most of a whole application's log is code that is not wanted, or not yet. A line that is held
// back may be the next body's header.
static bool may_pass_rows(const Sorter *sorter, AssemblyState state) {
    return sorter->assembly.state == state && (!sorter->held.length || is_row(sorter->held.data));
}

static bool passes_outlined_row(Sorter *sorter, const char *text) {
    if (!is_row(text) || !may_pass_rows(sorter, IN_OUTLINED_BODY)) return false;
    release_held_line(sorter);
    return *text == ';' || assembly_pass_row(&sorter->assembly, text);
}

void sorter_read(Sorter *sorter) {
    const Listing *listing = sorter->listing;
    Lines *lines = sorter->lines;
    for (char *line;
         !listing->foreign && !listing->defies_outlines && (line = lines_next(lines));) {
        char *text = line + lines->indentation;
        if (passes_outlined_row(sorter, text)) continue;
        read_line(sorter, line, text);
        if (may_pass_rows(sorter, IN_SKIPPED_BODY)) lines_skip_rows(lines);
    }
    release_held_line(sorter);
}

void sorter_finish(Sorter *sorter) {
    assembly_finish(&sorter->assembly);
    compile_log_finish(&sorter->log);
    harness_finish(&sorter->harness);
}
