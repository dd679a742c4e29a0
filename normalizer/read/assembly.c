// No one line starts every body. Header lines of any kind collect until the first row of code; a
// header line after that, or a row that cannot belong to the code so far, starts the next body.
#include "normalizer/read/assembly.h"

#include "normalizer/isa/isa.h"
#include "normalizer/names.h"
#include "normalizer/plugin_protocol.h"
#include "normalizer/read/headers.h"
#include "normalizer/read/rows.h"

#include <stdlib.h>

#define DAMAGE_BROKEN "some of its lines are broken, as by the program's own output"

// Rows further apart than this are of different bodies.
enum { FARTHEST_NEIGHBOUR = 256 * 1024 };

static const char *compiler_in_reloc(const char *reloc) {
    static const char *const signs[][2] = {{"UncommonTrapBlob", "c2"}, {"uncommon_trap_blob", "c2"},
                                           {"method data for", "c1"},  {"Runtime1", "c1"},
                                           {"C1 Runtime", "c1"},       {"(C1 runtime)", "c1"}};
    for (int i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(reloc, signs[i][0])) return signs[i][1];
    }
    return NULL;
}

// JDK 9 to 12 print "Compiled method" above all code but a native wrapper's.
static bool lacks_title(const AssemblyReader *reader, const Body *body) {
    return reader->has_extent_line && reader->has_seen_compilations &&
           same(body->compiler, COMPILER_UNKNOWN);
}

// Without a header, the outermost frame of a comment names the method, and the stubs the compiler.
static void name_from_notes(AssemblyReader *reader, Body *body) {
    bool has_sites = false;
    vec_each (note, body->notes) {
        has_sites |= note->site != NULL;
        const Site *outermost = body->bytecode_size ? NULL : site_at_depth(note->site, 1);
        if (outermost && body->coverage != COVERAGE_HOT_REGIONS &&
            (!body->name ||
             same(name_method_part(body->name), name_method_part(outermost->method))))
            body->name = outermost->method;
        if (!note->reloc || !same(body->compiler, COMPILER_UNKNOWN)) continue;
        const char *named = compiler_in_reloc(note->reloc);
        if (named) body->compiler = named;
    }
    if (lacks_title(reader, body) && !has_sites) body->compiler = "native";
    if (!body->name)
        body->name = arena_format(reader->arena, UNNAMED_CLASS "::code%d", ++reader->unnamed_count);
}

static Body *keep_header(const AssemblyReader *reader) {
    Body *body = arena_copy(reader->arena, &reader->header, sizeof *body);
    if (body->name) body->name = arena_string(reader->arena, body->name);
    body->signature = arena_string(reader->arena, body->signature);
    return body;
}

// The body of an earlier region of the same compilation, or a new one.
static Body *body_for_region(AssemblyReader *reader, const Body *header) {
    const char *key = arena_format(&reader->draft.scratch, "%d %d %s", reader->harness->forks,
                                   header->compile_id, header->name);
    Body **place = (Body **)map_place(&reader->draft.scratch, &reader->regions, key, strlen(key));
    if (*place && *header->signature)
        (*place)->signature = arena_string(reader->arena, header->signature);
    if (*place && (*place)->rows.count) return *place;
    return *place = keep_header(reader);
}

// The first code is read at once, since it may show that the dump is of a foreign machine. So is
// code that lacks its start, or must tell whose it is.
static bool may_outline(const AssemblyReader *reader, uint64_t address) {
    const Listing *listing = reader->listing;
    if (!listing_takes_outlines(listing) || !listing->has_code || !listing->bodies.count)
        return false;
    if (!address || (reader->header.address && reader->header.address != address)) return false;
    return reader->header.name && !reader->in_region && !lacks_title(reader, &reader->header);
}

static void open_outline(AssemblyReader *reader, uint64_t address) {
    Body *body = keep_header(reader);
    body->arch = vec_last(reader->listing->bodies)->arch;
    body->outline = NEW(reader->arena, Outline);
    *body->outline = (Outline){reader->lines->name, reader->header_place, address};
    vec_push(reader->arena, reader->listing->bodies, body);
    blobs_meet_body(&reader->blobs, reader->blob, body);
    reader->outlined = body;
    reader->state = IN_OUTLINED_BODY;
}

// The passage may go on into the next body, and hold tags about this one, which have passages of
// their own. So the body stays out of the listing, where the tags would find it.
static void open_to_fill(AssemblyReader *reader, uint64_t address) {
    if (reader->first_address || !address) {
        reader->state = IN_SKIPPED_BODY;
        return;
    }
    reader->first_address = address;
    reader->to_fill->arch = reader->header.arch;
    draft_open(&reader->draft, reader->to_fill, &reader->pool);
    reader->state = IN_CODE;
}

// `address` is that of the first row, or 0 if there is none that has one.
static void open_body(AssemblyReader *reader, uint64_t address) {
    if (reader->to_fill) {
        open_to_fill(reader, address);
        return;
    }
    Body *header = &reader->header;
    // Only an OSR body has no frame of its caller's to describe.
    header->osr |=
        reader->blob && reader->has_method_line && !reader->has_frame_line && !header->compiler;
    if (!header->compiler) header->compiler = COMPILER_UNKNOWN;
    if (!header->signature) header->signature = "";
    if (reader->in_region) header->coverage = COVERAGE_HOT_REGIONS;
    header->benchmark = reader->harness->benchmark;
    header->paste = reader->paste;
    if (reader->filter && !reader->filter(header, reader->context)) {
        reader->listing->skipped++;
        reader->state = IN_SKIPPED_BODY;
        return;
    }
    if (may_outline(reader, address)) {
        open_outline(reader, address);
        return;
    }
    enum { MOST_MERGED_REGIONS = 1000 }; // each merge sorts the body; perfasm prints a few regions
    Body *body = reader->in_region && header->name && ++reader->region_count < MOST_MERGED_REGIONS
                     ? body_for_region(reader, header)
                     : keep_header(reader);
    if (!body->rows.count) vec_push(reader->arena, reader->listing->bodies, body);
    blobs_meet_body(&reader->blobs, reader->blob, body);
    draft_open(&reader->draft, body, &reader->pool);
    reader->state = IN_CODE;
}

// A few words of prose can look like instructions.
static bool is_mere_prose(const AssemblyReader *reader) {
    enum { FEWEST_ROWS = 4 };
    return !reader->draft.has_addresses && !reader->draft.code_end &&
           reader->draft.rows.count < FEWEST_ROWS;
}

static void close_body(AssemblyReader *reader, uint64_t next) {
    Body *body = reader->draft.body;
    if (!body) return;
    Bodies *bodies = &reader->listing->bodies;
    bool is_prose =
        is_mere_prose(reader) && !body->bytecode_size && bodies->count && vec_last(*bodies) == body;
    draft_close(&reader->draft, next);
    if (is_prose) {
        bodies->count--;
        return;
    }
    reader->listing->has_code |= body_size(body) > 0 && !body_is_wrapper(body);
    name_from_notes(reader, body);
    Vm *vm = reader->listing->vm;
    if (!vm->release && reader->draft.comments.has_jdk8_maps) vm->release = 8;
    if (body->damage ||
        (!reader->draft.shows_entry && !reader->draft.code_end && !reader->in_region))
        reader->listing->is_cut_short = true;
    if (!reader->listing->foreign) reader->listing->foreign = isa_foreign_name(body);
}

void assembly_end_body(AssemblyReader *reader) {
    // A header that no code follows is a body too, so that its lack of code is not overlooked.
    if (reader->state == IN_HEADER && (reader->draft.code_end || reader->header.bytecode_size) &&
        !reader->in_region)
        open_body(reader, 0);
    close_body(reader, 0);
    if (reader->outlined) reader->outlined->outline->code.end = reader->lines->place.end;
    reader->outlined = NULL;
    reader->state = BETWEEN_BODIES;
}

static void begin_header(AssemblyReader *reader) {
    assembly_end_body(reader);
    reader->state = IN_HEADER;
    reader->header_place = reader->place;
    arena_free(&reader->header_arena);
    reader->header = (Body){.vm = reader->listing->vm, .compilations = 1};
    reader->blob = 0;
    reader->has_method_line = reader->has_frame_line = reader->has_extent_line = false;
    Draft *draft = &reader->draft;
    draft->code_end = draft->pool_start = 0;
    draft->shows_entry = draft->shows_stubs = false;
    draft->constants.count = 0;
}

static Body *continue_header(AssemblyReader *reader) {
    if (reader->state != IN_HEADER) begin_header(reader);
    return &reader->header;
}

// "Decoding compiled method 0x00007f72651cb490:"
static void read_blob_line(AssemblyReader *reader, const char *text) {
    uint64_t blob = strtoull(text + strcspn(text, "0"), NULL, 16);
    if (reader->blob && reader->blob != blob) begin_header(reader);
    Body *header = continue_header(reader);
    reader->blob = blob;
    blobs_meet_header(&reader->blobs, blob, header);
}

// "main code  [0x00007f4d6488eb20,0x00007f4d6488ed20] = 512"
static void read_range(const char *text, uint64_t *start, uint64_t *end) {
    const char *open = after_marker(text, "["), *comma = after_marker(text, ",");
    if (!open || !comma) return;
    *start = strtoull(open, NULL, 16);
    *end = strtoull(comma, NULL, 16);
}

// The JVM answers with a stub's name, the card table's, or only the number, which may be marked.
static void read_target(Comments *comments, const char *text, const char *comment) {
    if (starts_with(text, "Stub::") && !starts_with(text, "Stub::<")) {
        comments_name_stub(comments, text);
    } else if (starts_with(text, "word_map_base")) {
        comments->note.target = "word_map_base";
    } else {
        const char *mark = strstr(text, " " PLUGIN_MAPPED);
        comments->note.target = mark && (!comment || mark < comment) ? PLUGIN_MAPPED : NULL;
    }
}

static void read_code_row(AssemblyReader *reader, uint64_t address, RowKind kind, const char *text,
                          float heat) {
    Draft *draft = &reader->draft;
    if (kind == ROW_TEXT) {
        draft_add_row(draft, address, text, heat);
        return;
    }
    if (kind != ROW_HEX) comments_move_to(&draft->comments, address);
    if (kind != ROW_COMMENT) {
        text = row_read_bytes(&draft->scratch, kind, text, &reader->row);
        draft_add_bytes(draft, address, &reader->row);
        draft->body->notes_rounded |= kind == ROW_HEX;
    }
    const char *comment = strchr(text, ';'), *name = after_prefix(text, PLUGIN_TARGET);
    if (name) read_target(&draft->comments, name, comment);
    if (comment) comments_read(&draft->comments, comment);
}

// A crash log also has rows of stack words and of single bytes, which start no body.
static bool can_start_body(RowKind kind, const char *text) {
    return kind == ROW_TEXT ? isa_text_is_code(text) || isa_foreign_text(text)
                            : kind != ROW_HEX || strchr(text, '|');
}

static bool follows_last_row(const AssemblyReader *reader, uint64_t address, RowKind kind) {
    uint64_t distance = address - reader->last_address;
    // Without a range in a header, only the addresses tell a second paste from the program's
    // output.
    enum { LONGEST_ROW = 32 };
    bool may_be_next_paste = reader->follows_prose && !reader->draft.code_end &&
                             !reader->in_region && reader->state != IN_STUBS;
    if (may_be_next_paste && distance > LONGEST_ROW) return false;
    return distance < FARTHEST_NEIGHBOUR && (distance || kind != ROW_TEXT);
}

// A row that does not follow starts a body whose header is lost, and such a body has no outline.
static void pass_outlined_row(AssemblyReader *reader, uint64_t address, RowKind kind) {
    if (kind == ROW_CONSTANT || kind == ROW_PLUGIN_CONSTANTS) return;
    if (!follows_last_row(reader, address, kind)) reader->listing->defies_outlines = true;
    reader->last_address = address;
    reader->follows_prose = false;
}

static void read_address_line(AssemblyReader *reader, uint64_t address, const char *text,
                              float heat) {
    Draft *draft = &reader->draft;
    RowKind kind = row_kind(text);
    reader->row.count = 0;
    bool is_next_bytes =
        reader->state == IN_CODE && draft->code.count && address == draft_last_address(draft) + 1;
    if (is_next_bytes && (kind == ROW_OTHER || kind == ROW_TEXT))
        draft_note_damage(draft, DAMAGE_BROKEN, draft->line);
    if (kind == ROW_OTHER || reader->state == IN_SKIPPED_BODY) return;
    if (reader->state == IN_OUTLINED_BODY) {
        pass_outlined_row(reader, address, kind);
        return;
    }
    if (kind == ROW_CONSTANT || kind == ROW_PLUGIN_CONSTANTS) {
        row_read_bytes(&draft->scratch, kind, text, &reader->row);
        if (reader->state == IN_HEADER)
            draft_add_constants(draft, address, reader->row.items, reader->row.count);
        return;
    }
    bool continues = (reader->state == IN_CODE || reader->state == IN_STUBS) &&
                     follows_last_row(reader, address, kind);
    if (!continues) {
        if (!(reader->state == IN_HEADER && draft->code_end) && !can_start_body(kind, text)) return;
        bool follows_bare_rows = reader->state == IN_CODE && !reader->draft.shows_entry;
        reader->paste += follows_bare_rows && !reader->in_region;
        continue_header(reader);
        open_body(reader, address);
    }
    reader->last_address = address;
    reader->has_seen_addresses = true;
    if (!continues) reader->listing->has_code |= !body_is_wrapper(&reader->header);
    if (reader->state == IN_OUTLINED_BODY) reader->follows_prose = false;
    if (reader->state != IN_CODE) return;
    if (continues && reader->fragment_line)
        draft_note_damage(draft, DAMAGE_BROKEN, reader->fragment_line);
    reader->fragment_line = 0;
    reader->follows_prose = false;
    if (draft->code_end ? address >= draft->code_end : draft->shows_stubs) {
        close_body(reader, draft->code_end ? MIN_OF(address, draft->code_end) : address);
        reader->state = IN_STUBS;
    } else {
        read_code_row(reader, address, kind, text, heat);
    }
}

static bool read_unplaced_row(AssemblyReader *reader, const char *line, float heat) {
    Draft *draft = &reader->draft;
    int label = -1;
    const char *labelled = row_split_label(line, &label);
    bool is_open = reader->state == IN_CODE;
    if (reader->state > IN_CODE || (!labelled && reader->has_seen_addresses)) return false;
    bool is_bare_name = !line[strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789 ")] &&
                        !*skip_blanks(line + strcspn(line, " "));
    if (!labelled && !isa_text_is_code(line) && !(is_open && is_bare_name)) {
        if (is_open && is_letter(*line)) assembly_end_body(reader);
        return false;
    }
    if (!is_open) {
        continue_header(reader);
        open_body(reader, 0);
    }
    if (reader->state == IN_CODE && !draft->shows_stubs && !draft->code.count)
        draft_add_unplaced_row(draft, label, labelled ? labelled : line, heat);
    if (!is_open) reader->last_address = draft_last_address(draft);
    return true;
}

static bool is_among_rows(const AssemblyReader *reader) {
    return reader->state == IN_CODE || reader->state == IN_SKIPPED_BODY ||
           reader->state == IN_OUTLINED_BODY;
}

// Newer JDKs pad an instance method in front, so its first row comes before its heading.
static bool has_only_padding(const AssemblyReader *reader) {
    return is_among_rows(reader) && reader->draft.code_end && !reader->has_method_line &&
           !reader->in_region;
}

// "[Entry Point]" and the like. An instance method has its verified entry a few rows in.
static void read_section_label(AssemblyReader *reader, const char *line) {
    bool is_verified = starts_with(line, "[Verified Entry Point]");
    if (starts_with(line, "[Entry") && has_only_padding(reader)) return;
    if (is_one_of(line, "[Entry* [Disassembly]* [MachCode]*") ||
        (is_verified && !is_among_rows(reader)))
        continue_header(reader);
    if (reader->state == IN_HEADER && (is_verified || starts_with(line, "[Entry")))
        reader->draft.shows_entry = true;
    if (reader->state == IN_CODE && is_one_of(line, "[Stub* [Exception* [Deopt*"))
        reader->draft.shows_stubs = true;
    if (is_one_of(line, "[/Disassembly]* [/MachCode]*")) assembly_end_body(reader);
}

static void read_hash_line(AssemblyReader *reader, const char *line) {
    if (starts_with(line, "# {method}")) {
        if (reader->has_method_line && reader->state == IN_HEADER) begin_header(reader);
        Body *open = reader->state == IN_CODE ? reader->draft.body : reader->outlined;
        if (!has_only_padding(reader))
            header_read_method(&reader->header_arena, line, continue_header(reader));
        else if (open)
            header_read_method(reader->arena, line, open);
        reader->has_method_line = reader->draft.shows_entry = true;
    } else if (reader->state == IN_HEADER) {
        reader->has_frame_line |= strstr(line, "(sp of caller)") || strstr(line, "# parm");
    }
}

// "....[Hottest Region 1]...." opens a region, and a line of dots closes it.
static void read_rule(AssemblyReader *reader, const char *line) {
    assembly_end_body(reader);
    reader->in_region = reader->awaits_title = starts_with(line, "....[Hottest Region ");
}

// Whether the line is `whole` and more, or what a cut has left of it.
static bool is_or_was(const char *line, const char *whole) {
    return starts_with(line, whole) || starts_with(whole, line);
}

// "===== C2-compiled nmethod =====", or the start of "Compiled method (". A build tool's "Compiled
// 3 files" is neither.
static bool announces_body(const char *line) {
    if (starts_with(line, "Compiled")) return is_or_was(line, "Compiled method (");
    const char *rest = *line == '=' ? after_marker(line, "-compiled") : NULL;
    return rest && is_or_was(rest, " nmethod");
}

static bool read_extent_line(AssemblyReader *reader, const char *line) {
    if (!header_read_extent(&reader->header_arena, line, &(Body){0})) return false;
    header_read_extent(&reader->header_arena, line, continue_header(reader));
    return reader->has_extent_line = true;
}

static bool read_header_line(AssemblyReader *reader, const char *line) {
    // JDK 9 to 12 end the oop maps of one body without a line break.
    const char *compilation = after_marker(line, "Compiled method (");
    const char *blob = strstr(line, "Decoding ");
    if (compilation) {
        begin_header(reader);
        header_read_compilation(&reader->header_arena, compilation, &reader->header);
        reader->has_seen_compilations = true;
    } else if (blob && (strstr(blob, "compiled method") || strstr(blob, "CodeBlob"))) {
        read_blob_line(reader, blob);
    } else if (reader->state == IN_HEADER && starts_with(line, "main code ")) {
        read_range(line, &reader->header.address, &reader->draft.code_end);
    } else if (reader->state == IN_HEADER && starts_with(line, "constants ")) {
        read_range(line, &reader->draft.pool_start, &(uint64_t){0});
    } else if (ends_with(line, " bytes") && strstr(line, " [0x")) {
        return read_extent_line(reader, line);
    } else if (announces_body(line)) {
        continue_header(reader);
    } else if (starts_with(line, "---") && strstr(line, " OptoAssembly ")) {
        assembly_end_body(reader);
        reader->state = IN_OPTO_LISTING;
    } else if (starts_with(line, "Fatal error: Disassembling") && reader->state == IN_CODE) {
        reader->draft.body->damage = "the disassembler gave up part of the way through it";
    } else {
        return false;
    }
    return true;
}

bool assembly_read_line(AssemblyReader *reader, const char *line, float heat) {
    uint64_t address = 0;
    const char *text = row_split(line, &address);
    bool is_title = reader->awaits_title && !text && *line != ';';
    reader->awaits_title = false;
    if (text) {
        read_address_line(reader, address, text, heat);
    } else if (*line == ';') {
        if (reader->state == IN_CODE) comments_read(&reader->draft.comments, line);
    } else if (is_title) {
        header_read_region(&reader->header_arena, line, continue_header(reader));
    } else if (*line == '#') {
        read_hash_line(reader, line);
        return false;
    } else if (*line == '[') {
        read_section_label(reader, line);
        return false;
    } else if (starts_with(line, "....")) {
        read_rule(reader, line);
    } else if (is_one_of(line, "```* ~~~*")) {
        reader->paste++;
        reader->follows_prose = true;
    } else {
        if (read_header_line(reader, line) || read_unplaced_row(reader, line, heat)) return true;
        if (reader->state == IN_OUTLINED_BODY) reader->follows_prose |= is_letter(*line);
        if (reader->state != IN_CODE || reader->draft.comments.is_in_string) return false;
        if (!row_is_fragment(line)) {
            reader->follows_prose |= is_letter(*line);
        } else if (!reader->fragment_line) {
            reader->fragment_line = reader->draft.line;
        }
        return false;
    }
    return true;
}

bool assembly_pass_row(AssemblyReader *reader, const char *line) {
    assert(reader->state == IN_OUTLINED_BODY);
    uint64_t address = 0;
    const char *text = row_split(line, &address);
    if (!text || reader->follows_prose) return false;
    // In hex, a row of comments has the address of the next row of bytes.
    RowKind kind = address == reader->last_address ? row_kind(text) : ROW_TEXT;
    if (!follows_last_row(reader, address, kind)) return false;
    reader->last_address = address;
    return true;
}

void assembly_finish(AssemblyReader *reader) {
    reader->listing->ends_in_header = reader->state == IN_HEADER || reader->awaits_title;
    if (reader->state == IN_HEADER) reader->state = BETWEEN_BODIES;
    if (reader->in_region && reader->draft.body)
        reader->draft.body->damage = "its region is cut short";
    if (reader->in_region || reader->listing->ends_in_header || reader->state == IN_CODE)
        reader->listing->is_cut_short = true;
    assembly_end_body(reader);
    arena_free(&reader->draft.scratch);
    arena_free(&reader->header_arena);
}
