// A body starts at "Compiled method", whose table of sections says where the code lies. Bytes are
// taken only while they continue without a gap, so a body is either whole or marked as damaged.
#include "normalizer/read/assembly.h"

#include "normalizer/names.h"
#include "normalizer/read/plugin_protocol.h"

#include <stdlib.h>

// C2's largest methods have a few hundred kilobytes of code, and constants of a few kilobytes.
enum { MAX_SECTION_BYTES = 16 * 1024 * 1024 };

void assembly_end_body(AssemblyReader *reader) {
    Body *body = reader->body;
    if (!body) return;
    comments_move_to(&reader->comments, 0);
    bool is_whole =
        body->code.count && body->address + (uint64_t)body->code.count == reader->code_end;
    if (!is_whole && !body->damage)
        body->damage =
            body->code.count ? "its code is cut short" : "the JVM printed none of its code";
    vec_push(reader->arena, reader->listing->bodies, body);
    reader->body = NULL;
}

// Skips the columns before the name: an optional time, the compile id, flags, an optional tier.
static const char *read_columns(const char *at, Body *body) {
    Ints numbers = {.items = (int[2]){0}};
    for (;; at += strcspn(at, " ")) {
        at = skip_blanks(at);
        size_t length = strcspn(at, " ");
        if (!length || strspn(at, "0123456789%sb!n-") < length) break;
        body->osr |= memchr(at, '%', length) != NULL;
        if (numbers.count < 2 && scan_int(at, &numbers.items[numbers.count])) numbers.count++;
    }
    body->compile_id = numbers.count ? vec_last(numbers) : 0;
    return at;
}

// "c2)  71  18 %  4  K::kernel @ 12 (278 bytes)"
static void begin_body(AssemblyReader *reader, const char *header) {
    assembly_end_body(reader);
    const char *compiler_end = strchr(header, ')');
    const char *size = find_last(header, " (");
    if (!compiler_end || !size) return;
    char compiler[8] = {0};
    for (int i = 0; i < 7 && header + i < compiler_end; i++) compiler[i] = (char)(header[i] | 0x20);

    Body body = {.signature = "", .vm = reader->listing->vm, .compilations = 1};
    const char *name = read_columns(compiler_end + 1, &body);
    const char *bci = body.osr ? find_last(name, " @ ") : NULL;
    if (bci) scan_int(bci + 3, &body.osr_bci);
    scan_int(size + 2, &body.bytecode_size);
    if (name >= size) return;
    body.name = name_without_noise(reader->arena, name, bci ? bci : size);
    if (reader->filter && !reader->filter(body.name, compiler, reader->context)) return;

    body.compiler = arena_string(reader->arena, compiler);
    reader->body = arena_copy(reader->arena, &body, sizeof body);
    reader->code_end = reader->pool_start = 0;
    reader->comments =
        (Comments){.arena = reader->arena, .body = reader->body, .pool = &reader->pool};
}

// "[0x00007f4d6488eb20,0x00007f4d6488ed20] = 512"
static void read_range(const char *text, uint64_t *start, uint64_t *end) {
    const char *open = after_marker(text, "["), *comma = after_marker(text, ",");
    if (!open || !comma) return;
    *start = strtoull(open, NULL, 16);
    *end = strtoull(comma, NULL, 16);
}

static void read_code_range(AssemblyReader *reader, const char *text) {
    Body *body = reader->body;
    if (body->address) return;
    read_range(text, &body->address, &reader->code_end);
    uint64_t pool_size = body->address - reader->pool_start;
    if (!reader->pool_start || pool_size > MAX_SECTION_BYTES) return;
    body->pool.items = arena_alloc(reader->arena, 1, pool_size);
    body->pool.count = body->pool.capacity = (int)pool_size;
}

// "# {method} {0x00007f4cfb400278} 'kernel' '([I[I)I' in 'K'"
static void read_signature(AssemblyReader *reader, const char *text) {
    const char *start = after_marker(text, "' '");
    const char *end = start ? strstr(start, "' in '") : NULL;
    if (end && !*reader->body->signature)
        reader->body->signature = name_without_noise(reader->arena, start, end);
}

// Nothing names the architecture of hex, but the registers that carry the parameters show it.
static void read_parameter(Body *body, const char *text) {
    if (strstr(text, "c_rarg") || strstr(text, "   v0")) body->arch = ARCH_AARCH64;
}

static void add_constants(AssemblyReader *reader, uint64_t address, const uint8_t *bytes,
                          int size) {
    Bytes *pool = &reader->body->pool;
    for (int i = 0; i < size; i++) {
        uint64_t offset = address + (uint64_t)i - reader->pool_start;
        if (offset < (uint64_t)pool->count) pool->items[offset] = bytes[i];
    }
}

// "0x3fc00000      0x000000003fc00000": the word at this address, then the double word.
static void read_constant_row(AssemblyReader *reader, uint64_t address, const char *text) {
    const char *digits = after_marker(text, "0x");
    if (!digits) return;
    uint64_t word = strtoull(digits, NULL, 16);
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24)};
    add_constants(reader, address, bytes, sizeof bytes);
}

static void add_code(AssemblyReader *reader, uint64_t address) {
    Body *body = reader->body;
    if (address != body->address + (uint64_t)body->code.count) {
        if (!body->damage) body->damage = "part of its code is missing";
        return;
    }
    uint64_t size = MIN_OF((uint64_t)reader->row.count, reader->code_end - address);
    bytes_append(reader->arena, &body->code, reader->row.items, (int)size);
}

// The JVM answers with a stub's name, the card table's, or only the number, which may be marked.
static const char *read_target(AssemblyReader *reader, const char *text, const char *comment) {
    if (is_one_of(text, "Stub::* word_map_base*") && !starts_with(text, "Stub::<")) {
        return map_intern(reader->arena, &reader->pool, text, text + strcspn(text, " +;"));
    }
    const char *mark = strstr(text, " " PLUGIN_MAPPED);
    return mark && (!comment || mark < comment) ? PLUGIN_MAPPED : NULL;
}

// "4883ec30 = Stub::checkcast_arraycopy  ; comment"
static void read_plugin_row(AssemblyReader *reader, uint64_t address, const char *text) {
    comments_move_to(&reader->comments, address);
    const char *rest = parse_hex_bytes(reader->arena, text, &reader->row);
    add_code(reader, address);
    const char *comment = strchr(rest, ';');
    const char *name = after_prefix(rest, PLUGIN_TARGET);
    if (name) reader->comments.note.target = read_target(reader, name, comment);
    if (comment) comments_read(&reader->comments, comment);
}

// "8984 2400 | c0fe ff55 |". Returns false if the text is anything else.
static bool parse_hex_row(AssemblyReader *reader, const char *text) {
    while (*(text += strspn(text, " |"))) {
        const char *end = parse_hex_bytes(reader->arena, text, &reader->row);
        if (end == text) return false;
        text = end;
    }
    return reader->row.count > 0;
}

static void read_code_row(AssemblyReader *reader, uint64_t address, const char *text) {
    Body *body = reader->body;
    if (starts_with(text, PLUGIN_BYTES)) {
        read_plugin_row(reader, address, text + strlen(PLUGIN_BYTES));
    } else if (*text == ';') {
        comments_move_to(&reader->comments, address);
        comments_read(&reader->comments, text);
    } else if (parse_hex_row(reader, text)) {
        body->notes_rounded = true;
        add_code(reader, address);
    } else if (*text) {
        body->damage =
            "it was printed as text by another disassembler (hsdis), and jitgate reads only bytes";
    }
}

static void read_address_line(AssemblyReader *reader, const char *line) {
    char *end = NULL;
    uint64_t address = strtoull(line, &end, 16);
    const char *text = after_marker(end, ":");
    if (!text) return;
    text = skip_blanks(text);
    reader->row.count = 0;
    if (starts_with(text, PLUGIN_CONSTANTS)) {
        parse_hex_bytes(reader->arena, text + strlen(PLUGIN_CONSTANTS), &reader->row);
        add_constants(reader, address, reader->row.items, reader->row.count);
    } else if (address < reader->body->address) {
        read_constant_row(reader, address, text);
    } else if (address < reader->code_end) {
        read_code_row(reader, address, text);
    } else if (reader->code_end) {
        assembly_end_body(reader); // the stubs after the code are the same in every body
    }
}

void assembly_read_line(AssemblyReader *reader, const char *line) {
    line = skip_blanks(line);
    if (starts_with(line, "Compiled method (")) {
        begin_body(reader, line + strlen("Compiled method ("));
    } else if (!reader->body) {
        return;
    } else if (starts_with(line, "0x")) {
        read_address_line(reader, line);
    } else if (*line == ';') {
        comments_read(&reader->comments, line);
    } else if (starts_with(line, "# {method}")) {
        read_signature(reader, line);
    } else if (*line == '#') {
        read_parameter(reader->body, line);
    } else if (starts_with(line, "main code ")) {
        read_code_range(reader, line);
    } else if (starts_with(line, "constants ") && !reader->body->address) {
        read_range(line, &reader->pool_start, &(uint64_t){0});
    }
}
