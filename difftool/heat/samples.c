// The agent knows where the stubs and libraries are. Methods come from the compile log, whose
// <nmethod> tags also give the compiler and the compile id, as JVMTI would not.
#include "difftool/heat/samples.h"

#include "difftool/os/files.h"
#include "normalizer/names.h"
#include "normalizer/read/lines.h"
#include "normalizer/read/tag.h"

#include <stdlib.h>

// Releases decorate one stub's name differently: "C2 Runtime new_array", "_new_array_Java". An
// adapter's name ends in its signature and address, "I2C/C2I adapters(0xba)@0x7f2db504dbe0".
static CodeRange stub_range(Arena *arena, const char *name) {
    if (same(name, "Interpreter")) return (CodeRange){.kind = PLACE_INTERPRETER};
    const char *bare = after_marker(name, " Runtime ");
    if (bare) name = bare;
    if (ends_with(name, " stub")) name = arena_slice(arena, name, find_last(name, " stub"));
    return (CodeRange){.kind = PLACE_STUB, .name = trimmed(arena, name, name + strcspn(name, "("))};
}

static CodeRange library_range(const char *path) {
    const char *name = path_name(path);
    if (same(name, "libjvm.so")) return (CodeRange){.kind = PLACE_VM};
    return (CodeRange){.kind = PLACE_NATIVE, .name = *name ? name : NULL};
}

// `epoch` is set to the time on the agent's clock at which the time of day was 0.
static bool read_records(Arena *arena, const char *path, Recording *recording, int64_t *epoch,
                         Error *error) {
    Text file;
    if (!file_read(arena, path, &file, error)) return false;
    const char *at = file.data, *end = at + file.length;
    for (SampleRecord record; end - at >= (ptrdiff_t)sizeof record; at += record.name_bytes) {
        memcpy(&record, at, sizeof record);
        at += sizeof record;
        if (end - at < record.name_bytes) break; // the disk was full
        if (record.kind >= RECORD_APPLICATION) {
            vec_push(arena, recording->samples, record);
            continue;
        }
        const char *name = arena_slice(arena, at, at + record.name_bytes);
        if (record.kind == RECORD_CLOCK) {
            *epoch = record.time - (int64_t)record.address;
        } else if (record.kind == RECORD_COARSE) {
            recording->coarse_because = path_name(name);
        } else {
            CodeRange range =
                record.kind == RECORD_STUB ? stub_range(arena, name) : library_range(name);
            range.start = record.address;
            range.size = record.amount;
            range.since = record.time;
            vec_push(arena, recording->ranges, range);
        }
    }
    return true;
}

// A tag's stamp counts seconds from `log_start`.
static void add_method(Arena *arena, const Tag *tag, int64_t log_start, Recording *recording) {
    const char *address = tag_value(tag, "address"), *stamp = tag_value(tag, "stamp");
    CodeRange range = {.kind = PLACE_C1, .compile_id = tag_number(tag, "compile_id", 0)};
    if (!address || !stamp ||
        !name_parse_logged(arena, tag_value(tag, "method"), &range.name, &range.signature))
        return;
    range.start = strtoull(address, NULL, 16);
    range.size = (uint32_t)tag_number(tag, "size", 0);
    // The JVM writes the stamp in the workload's locale, with a point or a comma, and three
    // decimals.
    int seconds = 0, milliseconds = 0;
    const char *point = scan_int(stamp, &seconds);
    if (point && *point) scan_int(point + 1, &milliseconds);
    range.since = log_start + (seconds * 1000LL + milliseconds) * 1000;
    if (same(tag_value(tag, "compile_kind"), "c2n")) {
        range.kind = PLACE_STUB;
        range.name = arena_format(arena, "for %s", name_without_package(range.name));
        range.signature = NULL;
    } else if (is_one_of(tag_value(tag, "compiler"), "c2 C2")) {
        range.kind = PLACE_C2;
    }
    vec_push(arena, recording->ranges, range);
}

bool recording_read(Arena *arena, const char *samples, const char *log, Recording *recording,
                    Error *error) {
    *recording = (Recording){0};
    int64_t epoch = 0, log_start = 0;
    Lines lines;
    if (!read_records(arena, samples, recording, &epoch, error)) return false;
    if (!lines_open(&lines, arena, log, error)) return false;
    // The compilers' own logs follow </tty>, and are most of the file.
    for (char *line; (line = lines_next(&lines)) && !same(line, "</tty>");
         lines_skip_rows(&lines)) {
        Tag tag;
        if (starts_with(line, "<hotspot_log ") && tag_parse(line, &tag)) {
            const char *time = tag_value(&tag, "time_ms");
            if (time) log_start = epoch + strtoll(time, NULL, 10) * 1000;
        }
        if (starts_with(line, "<nmethod ") && tag_parse(line, &tag))
            add_method(arena, &tag, log_start, recording);
    }
    return lines_close(&lines, error);
}
