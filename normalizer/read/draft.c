#include "normalizer/read/draft.h"

#include "normalizer/isa/isa.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_INSTRUCTION = 15, AARCH64_INSTRUCTION = 4 };

#define MISSING "part of its code is missing"
#define MADE_UP_ADDRESS UINT64_C(0x00007f0010000000)

void draft_open(Draft *draft, Body *body, Map *pool) {
    draft->body = body;
    draft->has_addresses = draft->last_address_is_made_up = false;
    Comments *comments = &draft->comments;
    comments->arena = draft->arena;
    comments->scratch = &draft->scratch;
    comments->body = body;
    comments->pool = pool;
    comments->notes.count = comments->frame_count = 0;
    comments->note = (Note){0};
    comments->has_broken_comment = comments->is_in_string = false;
}

void draft_add_constants(Draft *draft, uint64_t address, const uint8_t *bytes, int size) {
    for (int i = 0; i < size && draft->constants.count < MAX_POOL_BYTES; i++)
        vec_push(&draft->scratch, draft->constants, (Mark){address + (uint64_t)i, bytes[i]});
}

static void note_damage(Body *body, const char *damage) {
    if (!body->damage) body->damage = damage;
}

void draft_note_damage(Draft *draft, const char *damage, int line) {
    if (!draft->body->damage) draft->body->damaged_line = line;
    note_damage(draft->body, damage);
}

// Bytes are taken only while they continue without a gap.
void draft_add_bytes(Draft *draft, uint64_t address, const Bytes *bytes) {
    Body *body = draft->body;
    draft->has_addresses = true;
    if (!body->address) body->address = address;
    if (address != body->address + (uint64_t)draft->code.count || draft->rows.count) {
        draft_note_damage(draft, MISSING, draft->line);
    } else if (draft->code.count > MAX_CODE_BYTES) {
        note_damage(body, BODY_TOO_LARGE);
    } else {
        uint64_t size = MIN_OF((uint64_t)bytes->count, draft->code_end - address);
        bytes_append(&draft->scratch, &draft->code, bytes->items, (int)size);
    }
}

// "# " starts a comment on x86, where "#1" would be an immediate on AArch64.
static const char *instruction_end(const char *text) {
    const char *end = text;
    while (*(end += strcspn(end, ";#/")) && *end != ';' && end[1] != (*end == '#' ? ' ' : '/'))
        end++;
    while (end > text && (end[-1] == ' ' || end[-1] == '\t')) end--;
    return end;
}

// HotSpot prints a stub's address as "Stub::name", perhaps with an offset, perhaps with the number.
static const char *without_stub_name(Draft *draft, const char *text) {
    const char *stub = strstr(text, "Stub::");
    if (!stub) return text;
    const char *number = strstr(stub, " 0x");
    if (!number || !same(draft->body->compiler, "stub")) comments_name_stub(&draft->comments, stub);
    return arena_format(draft->arena, "%.*s%s", (int)(stub - text), text,
                        number ? number + 1 : "0");
}

// A row's length is the distance to the next. A longer distance means that rows are not shown.
static bool end_last_row(Draft *draft, uint64_t next) {
    if (!draft->rows.count) return !draft->body->address || draft->body->address == next;
    TextRow *last = &vec_last(draft->rows);
    uint64_t distance = next - last->address;
    uint64_t longest = draft->last_address_is_made_up ? MAX_CODE_BYTES : LONGEST_INSTRUCTION;
    if (distance - 1 < longest) last->length = (int)distance;
    return distance - 1 < longest;
}

static void add_row(Draft *draft, uint64_t address, const char *text, float heat) {
    Body *body = draft->body;
    if (draft->rows.count == MAX_ROWS || draft->code.count) {
        note_damage(body, draft->code.count ? MISSING : BODY_TOO_LARGE);
        return;
    }
    if (!end_last_row(draft, address) && body->coverage != COVERAGE_HOT_REGIONS)
        draft_note_damage(draft, MISSING, draft->line);
    comments_move_to(&draft->comments, address);
    draft->comments.note.heat = heat;
    const char *end = instruction_end(text), *comment = strchr(end, ';');
    const char *instruction = without_stub_name(draft, arena_slice(draft->arena, text, end));
    vec_push(&draft->scratch, draft->rows, (TextRow){address, 1, instruction, draft->line});
    if (comment) comments_read(&draft->comments, comment);
}

void draft_add_row(Draft *draft, uint64_t address, const char *text, float heat) {
    add_row(draft, address, text, heat);
    draft->has_addresses = true;
    draft->last_address_is_made_up = false;
}

// Between real addresses, a made-up one must leave room for the shortest instruction.
void draft_add_unplaced_row(Draft *draft, int label, const char *text, float heat) {
    Body *body = draft->body;
    uint64_t last = draft_last_address(draft),
             first = body->address ? body->address : MADE_UP_ADDRESS;
    bool is_wide = !draft->has_addresses || isa_text_is_aarch64(text) ||
                   (draft->rows.count && isa_text_is_aarch64(vec_last(draft->rows).text));
    uint64_t address = last ? last + (is_wide ? AARCH64_INSTRUCTION : 1) : first;
    add_row(draft, address, text, heat);
    draft->last_address_is_made_up = true;
    if (label >= 0) vec_push(&draft->scratch, draft->labels, (Mark){address, label});
}

uint64_t draft_last_address(const Draft *draft) {
    if (draft->rows.count) return vec_last(draft->rows).address;
    return draft->code.count ? draft->body->address + (uint64_t)draft->code.count - 1 : 0;
}

static int compare_labels(const void *a, const void *b) {
    return ((const Mark *)a)->value - ((const Mark *)b)->value;
}

// JITWatch writes "jne L000c".
static void resolve_labels(Draft *draft) {
    vec_sort(draft->labels, compare_labels);
    vec_each (row, draft->rows) {
        const char *label = draft->labels.count ? strrchr(row->text, 'L') : NULL;
        if (!label || strlen(label) != strlen("L000c")) continue;
        const Mark key = {.value = (int)strtol(label + 1, NULL, 16) & 0xffff};
        const Mark *mark = bsearch(&key, draft->labels.items, (size_t)draft->labels.count,
                                   sizeof key, compare_labels);
        if (mark)
            row->text = arena_format(draft->arena, "%.*s0x%" PRIx64, (int)(label - row->text),
                                     row->text, mark->address);
    }
}

static Arch arch_of_rows(const TextRows *rows) {
    enum { SAMPLE = 32 };
    int votes = 0, count = MIN_OF(rows->count, SAMPLE);
    for (int i = 0; i < count; i++) votes += isa_text_is_aarch64(rows->items[i].text);
    return votes * 8 >= count ? ARCH_AARCH64 : ARCH_X86_64;
}

static void fix_aarch64_lengths(Draft *draft) {
    vec_each (row, draft->rows) {
        if (row->length > AARCH64_INSTRUCTION && draft->body->coverage != COVERAGE_HOT_REGIONS)
            note_damage(draft->body, MISSING);
        row->length = AARCH64_INSTRUCTION;
    }
}

// Rows and notes both start with their address.
static int compare_addresses(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// Regions come in order of heat, and their margins may overlap.
static int merge_by_address(void *items, int count, size_t size) {
    char *bytes = items;
    vec_sort_items(items, count, size, compare_addresses);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        char *item = bytes + (size_t)i * size, *place = bytes + (size_t)kept * size;
        if (kept && !compare_addresses(place - size, item)) continue;
        memmove(place, item, size);
        kept++;
    }
    return kept;
}

#define APPEND_AND_MERGE(arena, into, from)                                                        \
    do {                                                                                           \
        vec_each (item, from) vec_push(arena, into, *item);                                        \
        (into).count = merge_by_address((into).items, (into).count, sizeof *(into).items);         \
    } while (0)

#define COPY(arena, into, from)                                                                    \
    do {                                                                                           \
        (into).items =                                                                             \
            arena_copy(arena, (from).items, (size_t)(from).count * sizeof *(from).items);          \
        (into).count = (into).capacity = (from).count;                                             \
    } while (0)

static void keep_rows(Draft *draft, uint64_t next) {
    Body *body = draft->body;
    if (next && draft->has_addresses) end_last_row(draft, next);
    resolve_labels(draft);
    if (!body->rows.count) body->arch = arch_of_rows(&draft->rows);
    if (body->arch == ARCH_AARCH64) fix_aarch64_lengths(draft);
    if (body->rows.count) {
        APPEND_AND_MERGE(draft->arena, body->rows, draft->rows);
        APPEND_AND_MERGE(draft->arena, body->notes, draft->comments.notes);
    } else {
        COPY(draft->arena, body->rows, draft->rows);
        COPY(draft->arena, body->notes, draft->comments.notes);
    }
    body->address = body->rows.items[0].address;
}

static void keep_bytes(Draft *draft) {
    Body *body = draft->body;
    COPY(draft->arena, body->code, draft->code);
    COPY(draft->arena, body->notes, draft->comments.notes);
    if (body->code.count && body->arch == ARCH_X86_64) body->arch = isa_of_code(&body->code);
}

static void keep_constants(Draft *draft) {
    Body *body = draft->body;
    uint64_t start = draft->pool_start;
    vec_each (constant, draft->constants) {
        if (!draft->pool_start && (!start || constant->address < start)) start = constant->address;
    }
    uint64_t size = body->address - start;
    if (!draft->constants.count || size > MAX_POOL_BYTES) return;
    body->pool = (Bytes){arena_alloc(draft->arena, 1, size), (int)size, (int)size};
    vec_each (constant, draft->constants) {
        if (constant->address - start < size)
            body->pool.items[constant->address - start] = (uint8_t)constant->value;
    }
}

static void judge_coverage(const Draft *draft) {
    Body *body = draft->body;
    if (!body_size(body)) {
        note_damage(body, "the JVM printed none of its code");
    } else if (body->coverage == COVERAGE_HOT_REGIONS) {
        return;
    } else if (draft->code_end && draft->has_addresses) {
        if (body->address + body_size(body) != draft->code_end)
            note_damage(body, "its code is cut short");
    } else if (!draft->shows_entry || !draft->shows_stubs || !draft->has_addresses) {
        body->coverage = COVERAGE_UNSTATED;
    }
}

void draft_close(Draft *draft, uint64_t next) {
    comments_move_to(&draft->comments, 0);
    if (draft->rows.count) {
        keep_rows(draft, next);
    } else if (!draft->body->rows.count) {
        keep_bytes(draft);
    }
    if (draft->comments.has_broken_comment)
        note_damage(draft->body, "some of its comments are cut off");
    keep_constants(draft);
    judge_coverage(draft);
    draft->body = NULL;
    draft->code.count = draft->rows.count = draft->labels.count = 0;
}
