#include "normalizer/read/log_reader.h"

#include "normalizer/names.h"

const char *log_keep(LogReader *reader, const char *text) {
    return text ? map_intern(reader->arena, &reader->pool, text, text + strlen(text)) : NULL;
}

MethodHistory *log_history(LogReader *reader, const char *name, const char *signature) {
    Arena scratch = {0};
    const char *key = arena_format(&scratch, "%s%s", name, signature);
    void **place = map_place(reader->arena, &reader->listing->histories, key, strlen(key));
    arena_free(&scratch);
    if (!*place) {
        MethodHistory history = {.name = log_keep(reader, name),
                                 .signature = log_keep(reader, signature)};
        *place = arena_copy(reader->arena, &history, sizeof history);
    }
    return *place;
}

MethodHistory *log_spelled_method(LogReader *reader, const Tag *tag) {
    Arena scratch = {0};
    const char *name, *signature;
    if (!name_parse_logged(&scratch, tag_value(tag, "method"), &name, &signature)) return NULL;
    MethodHistory *history = log_history(reader, name, signature);
    arena_free(&scratch);
    history->bytecode_size = tag_number(tag, "bytes", history->bytecode_size);
    return history;
}
