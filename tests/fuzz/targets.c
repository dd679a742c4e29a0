#include "tests/fuzz/targets.h"

#include "difftool/compare/compare.h"
#include "difftool/report/json/json.h"
#include "difftool/store/directive.h"
#include "difftool/store/dump_input.h"
#include "difftool/store/snapshot_file.h"
#include "normalizer/read/classfile.h"

#include <inttypes.h>

// Each method is compared with the next, so that the rules have differences to judge.
static void compare_neighbours(Arena *arena, const Snapshot *snapshot) {
    enum { MOST_PAIRS = 3 };
    Policy policy = policy_default();
    for (int i = 0; i < MIN_OF(snapshot->entries.count - 1, MOST_PAIRS); i++) {
        Snapshot old = *snapshot, new = *snapshot;
        old.entries.items += i;
        new.entries.items += i + 1;
        old.entries.count = new.entries.count = 1;
        new.is_paired = true;
        compare_snapshots(arena, &old, &new, &policy, true, &(CaseReport){0});
    }
}

static void use(Arena *arena, const Snapshots *snapshots) {
    Error error;
    Text text = text_new(arena);
    json_explanation(&(Page){text_new(arena)}, &(Explanation){snapshots, .all = true}, &error);
    snapshots_write(&text, KIND_SNAPSHOT, snapshots, &error);
    vec_each (snapshot, *snapshots) compare_neighbours(arena, *snapshot);
}

static void read_dump(Arena *arena, const char *data, size_t size) {
    Lines lines;
    Error error;
    Snapshots snapshots = {0};
    lines_from_memory(&lines, arena, "input", data, size);
    if (dump_input_read(arena, &lines, &(Strings){0}, (DumpOptions){0}, &snapshots, &error))
        use(arena, &snapshots);
}

// Each line is an instruction. The first one decides the architecture.
static void read_instructions(Arena *arena, const char *data, size_t size) {
    Body body = {.name = "K::kernel", .signature = "", .compiler = "c2", .vm = NEW(arena, Vm)};
    body.address = UINT64_C(0x7f0000001000);
    Strings lines = strings_split(arena, arena_slice(arena, data, data + size), "\n");
    vec_each (line, lines) {
        if (!body.rows.count && isa_text_is_aarch64(*line)) body.arch = ARCH_AARCH64;
        if (isa_text_is_code(*line) || !isa_foreign_text(*line))
            vec_push(arena, body.rows, (TextRow){body.address + body_size(&body), 4, *line});
    }
    Snapshot snapshot = {.origin = "input", .vm = NEW(arena, Vm)};
    vec_push(arena, snapshot.entries, (Entry){&body, .chosen = true});
    use(arena, &(Snapshots){(Snapshot *[]){&snapshot}, 1});
}

// The tags follow two bodies, for their tasks to be about.
static void read_compile_log(Arena *arena, const char *data, size_t size) {
    Text log = text_new(arena);
    for (int id = 1; id <= 2; id++) {
        text_format(&log,
                    "Compiled method (c2) 9 %d K::m%d (9 bytes)\n"
                    " main code [0x7f0000001000,0x7f0000001008] = 8\n"
                    "0x7f0000001000: bytes:90\n"
                    "0x7f0000001001: bytes:e800001000 ; OopMap{}\n"
                    ";*invokestatic f\n; - K::m%d@%d (line 3)\n; {static_call}\n"
                    "0x7f0000001006: bytes:90\n"
                    "0x7f0000001007: bytes:c3\n",
                    id, id, id, id);
    }
    text_add_bytes(&log, data, size);
    read_dump(arena, log.data, (size_t)log.length);
}

// Whoever writes a hostile baseline can work out its checksums, so the fuzzer is given them.
static Text with_checksums(Arena *arena, const char *data, size_t size) {
    Text text = text_new(arena);
    Directive directive = {0};
    uint64_t sum = 0;
    Strings lines = strings_split(arena, arena_slice(arena, data, data + size), "\n");
    vec_each (line, lines) {
        if (starts_with(*line, "method ")) sum = 0;
        if (starts_with(*line, "end-method"))
            *line = arena_format(arena, "end-method %" PRIx64, sum);
        if (directive_parse(arena, *line, &directive) && directive.parts.count)
            sum = snapshots_checksum(sum, skip_blanks(*line), directive.length);
        text_format(&text, "%s\n", *line);
    }
    return text;
}

static void read_snapshot(Arena *arena, const char *data, size_t size) {
    Lines lines;
    Error error;
    Snapshots snapshots = {0};
    Text text = with_checksums(arena, data, size);
    lines_from_memory(&lines, arena, "input", text.data, (size_t)text.length);
    if (snapshots_read(arena, &lines, &snapshots, &error)) use(arena, &snapshots);
}

static void read_class_file(Arena *arena, const char *data, size_t size) {
    ClassFile class_file;
    if (!classfile_parse(arena, (const uint8_t *)data, size, &class_file)) return;
    vec_each (method, class_file.methods) classfile_line(method, method->bytecode_size / 2);
}

const FuzzTarget fuzz_targets[] = {{"dump", read_dump},
                                   {"instructions", read_instructions},
                                   {"compile-log", read_compile_log},
                                   {"snapshot", read_snapshot},
                                   {"class-file", read_class_file},
                                   {NULL}};
