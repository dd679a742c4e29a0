// Cleans each line, and sorts it to the reader that knows it: tags to the compile log, the rest to
// the assembly. A line is held back until the next shows whether it was broken in two.
#include "normalizer/read/dump.h"

#include "normalizer/read/compile_log.h"
#include "normalizer/read/margin.h"
#include "normalizer/read/rows.h"
#include "normalizer/read/vm.h"

typedef struct {
    Arena *arena;
    Listing *listing;
    AssemblyReader assembly;
    LogReader log;
    Harness harness;

    Text held;
    int line, held_line; // their numbers
    float held_heat;
    bool held_was_cut; // someone else's text ended it
} DumpReader;

static void release_held_line(DumpReader *reader) {
    char *line = reader->held.data;
    if (!reader->held.length) return;
    while (reader->held.length && line[reader->held.length - 1] == ' ')
        line[--reader->held.length] = '\0';
    tag_unescape(line);
    reader->assembly.draft.line = reader->held_line;
    if (!assembly_read_line(&reader->assembly, line, reader->held_heat))
        vm_read_line(reader->arena, reader->listing, line);
    text_truncate(&reader->held, 0);
}

static void read_tags(DumpReader *reader, char *at) {
    Tag tag;
    if (reader->assembly.state == BETWEEN_BODIES && !compile_log_wants(&reader->log, at)) return;
    while ((at = tag_parse(at, &tag))) {
        // Another thread can cut in anywhere, even in the middle of a line.
        if (!same(tag.name, "writer")) release_held_line(reader);
        if (is_one_of(tag.name, "/print_nmethod /tty")) assembly_end_body(&reader->assembly);
        if (same(tag.name, "nmethod") && reader->listing->vm->release <= 8)
            blobs_meet_tag(&reader->assembly.blobs, &tag);
        if (same(tag.name, "jitlog")) vm_read_line(reader->arena, reader->listing, "<jitlog>");
        compile_log_read_tag(&reader->log, &tag);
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

static void hold_line(DumpReader *reader, const char *line, const char *text, float heat) {
    enum { LONGEST_JOINED_LINE = 16 * 1024 };
    Text *held = &reader->held;
    if (held->length && held->length < LONGEST_JOINED_LINE &&
        row_is_continued_by(held->data, reader->held_was_cut, text)) {
        // Blanks may be part of the rest, unless a margin came before it.
        text_add(held, skip_blanks(line) == text ? line : text);
        return;
    }
    release_held_line(reader);
    text_add(held, text);
    reader->held_line = reader->line;
    reader->held_heat = heat;
}

static void read_text(DumpReader *reader, char *line, char *text, float heat) {
    bool is_plain = !strpbrk(text, "<\t\xc2"); // as nearly every line is
    char *tag = is_plain ? NULL : find_glued_tag(text);
    if (tag) *tag = '\0';
    if (!is_plain && !strstr(text, "oop(\"")) make_spaces_plain(text);
    const char *version = reader->harness.vm_version;
    bool is_cut = harness_remove(&reader->harness, text) || tag;
    if (version != reader->harness.vm_version)
        vm_read_line(reader->arena, reader->listing, reader->harness.vm_version);
    if (*skip_blanks(text)) {
        hold_line(reader, line, skip_blanks(text), heat);
        reader->held_was_cut = is_cut;
    }
    if (!tag) return;
    *tag = '<';
    read_tags(reader, tag);
}

static void read_line(DumpReader *reader, char *line) {
    float heat = 0;
    char *text = margin_skip(line, &heat);
    if (*text == '<' && !is_one_of(text, "<init>* <clinit>*")) {
        read_tags(reader, text);
    } else if (*text) {
        read_text(reader, line, text, heat);
    }
}

static bool is_row(const char *text) { return *text == ';' || starts_with(text, "0x"); }

static const Site *copy_site(Arena *arena, Body *into, const Site *site) {
    return site ? body_site(arena, into, site->method, site->bci, site->line,
                            copy_site(arena, into, site->caller))
                : NULL;
}

// A body inherits the deoptimizations of earlier compilations, which are why it was compiled again.
static void link_recompilations(Arena *arena, const Bodies *bodies) {
    Arena scratch = {0};
    Map latest = {0};
    vec_each (item, *bodies) {
        Body *body = *item;
        const char *key =
            arena_format(&scratch, "%d %s %s%s %d", body->paste, body->compiler, body->name,
                         body->signature, body->osr ? body->osr_bci : NO_BCI);
        const Body *earlier = map_get(&latest, key);
        map_put(&scratch, &latest, key, body);
        if (!earlier) continue;
        body->compilations = earlier->compilations + 1;
        vec_each (decision, earlier->decisions) {
            if (decision->kind != DECISION_DEOPTIMIZED) continue;
            vec_push(arena, body->decisions, *decision);
            vec_last(body->decisions).site = copy_site(arena, body, decision->site);
        }
    }
    arena_free(&scratch);
}

Listing dump_read(Arena *arena, Lines *lines, BodyFilter *filter, void *context) {
    Arena scratch = {0};
    Listing listing = {.vm = NEW(arena, Vm)};
    DumpReader *reader = NEW(&scratch, DumpReader);
    reader->arena = reader->harness.arena = reader->log.arena = arena;
    reader->listing = reader->log.listing = &listing;
    reader->held = text_new(&scratch);
    reader->assembly = (AssemblyReader){.arena = arena,
                                        .listing = &listing,
                                        .harness = &reader->harness,
                                        .filter = filter,
                                        .context = context,
                                        .blobs.arena = &scratch,
                                        .draft.arena = arena};
    for (char *line; !listing.foreign && (line = lines_next(lines));) {
        reader->line = lines->number;
        read_line(reader, line);
        // Most of a whole application's log is code that is not wanted. A line that is held back
        // may be the next body's header.
        if (reader->assembly.state == IN_SKIPPED_BODY &&
            (!reader->held.length || is_row(reader->held.data)))
            lines_skip_rows(lines);
    }
    release_held_line(reader);
    assembly_finish(&reader->assembly);
    compile_log_finish(&reader->log);
    harness_finish(&reader->harness);
    // Without forks there is one JVM, whose code serves whichever benchmarks come later.
    vec_each (body, listing.bodies) {
        if (reader->harness.is_unforked) (*body)->benchmark = NULL;
    }
    if (listing.has_code) listing.logged.count = 0;
    vec_each (body, listing.logged) (*body)->arch = listing.logged_arch;
    const Bodies *bodies = listing.logged.count ? &listing.logged : &listing.bodies;
    vec_each (body, *bodies) (*body)->log_is_cut = listing.is_log && !listing.finished;
    link_recompilations(arena, bodies);
    arena_free(&scratch);
    return listing;
}
