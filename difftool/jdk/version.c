// A JDK's version, as Runtime.Version spells it: numbers, then "-ea" on a build that comes before
// the release, "+9" for the build's number, and whatever the vendor adds. JDK 8 has "-b09" for
// that.
#include "difftool/jdk/jdk.h"

// Returns where the numbers end, or NULL if there are none.
static const char *parse_numbers(const char *text, Version *version) {
    const char *at = starts_with(text, "1.") ? text + 2 : text;
    if (!is_digit(*at)) return NULL;
    for (;; at++) {
        at = scan_int(at, &version->parts[version->count++]);
        if (!at) return NULL;
        if (*at == 'u' && version->count == 1) version->count++; // "8u472" has no interim number
        bool has_more = *at && strchr("._u", *at) && is_digit(at[1]);
        if (!has_more || version->count == VERSION_PARTS) return at;
    }
}

static const char *parse_early_mark(const char *at, Version *version) {
    if (*at != '-') return at;
    const char *start = at + 1, *end = start;
    while (is_letter(*end)) end++;
    size_t length = (size_t)(end - start);
    if (!length || length >= sizeof version->early || is_digit(*end)) return at;
    // A JDK that was built with the default settings says "internal", and may be any release.
    if (!starts_with(start, "internal")) memcpy(version->early, start, length);
    return end;
}

static const char *parse_build(const char *at, Version *version) {
    const char *number = *at == '+' ? at + 1 : after_prefix(at, "-b");
    const char *end = number && is_digit(*number) ? scan_int(number, &version->build) : NULL;
    return end ? end : at;
}

bool version_parse(const char *text, bool whole, Version *version) {
    *version = (Version){0};
    const char *at = parse_numbers(text, version);
    if (!at) return false;
    at = parse_early_mark(at, version);
    at = parse_build(at, version);
    return !whole || !*at;
}

int version_compare(const Version *a, const Version *b) {
    for (int i = 0; i < VERSION_PARTS; i++) {
        if (a->parts[i] != b->parts[i]) return a->parts[i] < b->parts[i] ? -1 : 1;
    }
    bool a_is_early = *a->early, b_is_early = *b->early;
    if (a_is_early != b_is_early) return a_is_early ? -1 : 1;
    if (!a_is_early || a->build == b->build) return 0;
    return a->build < b->build ? -1 : 1;
}

bool version_matches(const Version *prefix, const Version *version) {
    if (*prefix->early && !same(prefix->early, version->early)) return false;
    if (prefix->build && prefix->build != version->build) return false;
    // "26-ea" is not "26.0.1-ea".
    int count = *prefix->early || prefix->build ? VERSION_PARTS : prefix->count;
    return memcmp(prefix->parts, version->parts, (size_t)count * sizeof(int)) == 0;
}

const char *version_name(Arena *arena, const Version *version) {
    const int *parts = version->parts;
    Text name = text_new(arena);
    text_format(&name, "%d.%d.%d", parts[0], parts[1], parts[2]);
    if (parts[3]) text_format(&name, ".%d", parts[3]);
    if (*version->early) text_format(&name, "-%s", version->early);
    if (*version->early && version->build) text_format(&name, "+%d", version->build);
    return name.data;
}
