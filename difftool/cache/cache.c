#include "difftool/cache/step.h"

#include "difftool/os/files.h"
#include "difftool/os/platform.h"

#include <inttypes.h>

// HotSpot chooses instructions by the features, and tunes them by maker and model. The collector
// and thread pools size themselves by the count.
static void describe_processor(Text *text) {
    text_format(text, "%d processors\n", platform_processors());
    Text info;
    if (!file_read(text->arena, "/proc/cpuinfo", &info, &(Error){0})) return;
    const char *end_of_first = strstr(info.data, "\n\n");
    if (end_of_first) text_truncate(&info, (int)(end_of_first - info.data));
    Strings lines = strings_split(text->arena, info.data, "\n");
    vec_each (line, lines) {
        const char *name = trimmed(text->arena, *line, *line + strcspn(*line, ":"));
        bool is_fixed = is_one_of(name, "vendor_id model stepping flags Features") ||
                        same(name, "cpu family") || starts_with(name, "CPU ");
        if (is_fixed) text_format(text, "%s\n", *line);
    }
}

Cache *cache_open(Arena *arena, const char *folder) {
    Cache *cache = NEW(arena, Cache);
    *cache = (Cache){.survey = {arena_nested(arena), PTHREAD_MUTEX_INITIALIZER},
                     .shelf = shelf_at(arena, folder),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .arena = arena_nested(arena)};
    // Another build may capture differently, whatever its version is.
    const char *program = path_of_program(arena);
    Text machine = text_new(arena);
    text_format(&machine, "%s %016" PRIx64 "\n", JITGATE_VERSION,
                program ? survey_file(&cache->survey, program) : 0);
    describe_processor(&machine);
    cache->machine = machine.data;
    return cache;
}

void cache_add_checkout(Cache *cache, const char *top) {
    if (cache) vec_push(cache->arena, cache->checkouts, arena_string(cache->arena, top));
}

void cache_add_note(Cache *cache, const char *format, ...) {
    // Without a folder, nobody has asked for anything to be reused.
    if (!cache->shelf.folder) return;
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&cache->lock);
    strings_add_once(cache->arena, &cache->notes, arena_vformat(cache->arena, format, arguments));
    pthread_mutex_unlock(&cache->lock);
    va_end(arguments);
}

void cache_close(Arena *arena, Cache *cache, Strings *notes) {
    if (!cache) return;
    shelf_trim(&cache->shelf);
    strings_sort(&cache->notes);
    strings_append(arena, notes, &cache->notes);
}
