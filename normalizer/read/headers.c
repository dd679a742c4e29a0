#include "normalizer/read/headers.h"

#include "normalizer/names.h"

#include <strings.h>

const char *header_compiler(const char *text) {
    static const char *const names[][2] = {{"c2", "c2"},       {"c1", "c1"},
                                           {"jvmci", "jvmci"}, {"graal", "jvmci"},
                                           {"n/a", "native"},  {"nm", "native"}};
    size_t length = strcspn(text, "),-");
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (length == strlen(names[i][0]) && strncasecmp(text, names[i][0], length) == 0)
            return names[i][1];
    }
    return NULL;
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

bool header_read_compilation(Arena *arena, const char *text, Body *body) {
    const char *compiler_end = strchr(text, ')'), *size = find_last(text, " (");
    if (!compiler_end || !size) return false;
    body->compiler = header_compiler(text);
    const char *name = read_columns(compiler_end + 1, body);
    const char *bci = body->osr ? find_last(name, " @ ") : NULL;
    if (bci) scan_int(bci + 3, &body->osr_bci);
    scan_int(size + 2, &body->bytecode_size);
    if (name >= size) return false;
    const char *end = bci ? bci : size;
    // A native method has "(native)" or "(static)" too, and a method handle's has its type.
    body->name = name_without_noise(
        arena, name, same(body->compiler, "native") ? MIN_OF(end, name + strcspn(name, "(")) : end);
    body->name = trimmed(arena, body->name, body->name + strlen(body->name));
    return true;
}

static const char *method_name(Arena *arena, const char *holder, const char *holder_end,
                               const char *name, const char *name_end) {
    return arena_format(arena, "%s::%.*s", name_of_class(arena, holder, holder_end),
                        (int)(name_end - name), name);
}

bool header_read_extent(Arena *arena, const char *text, Body *body) {
    const char *open = strchr(text, '('), *range = strstr(text, " [0x");
    if (!open || !range || range < open || !ends_with(text, " bytes")) return false;
    const char *name = open;
    while (name > text && name[-1] != '.') name--;
    if (name == text) return false;
    if (!body->name) body->name = method_name(arena, text, name - 1, name, open);
    if (!body->signature)
        body->signature = name_without_noise(arena, open, open + strcspn(open, " "));
    return true;
}

bool header_read_method(Arena *arena, const char *text, Body *body) {
    const char *name = after_marker(text, " '"), *name_end = name ? strstr(name, "' '") : NULL;
    const char *signature_end = name_end ? strstr(name_end + 3, "' in '") : NULL;
    if (!signature_end) return false;
    const char *holder = signature_end + strlen("' in '");
    if (!body->name)
        body->name = method_name(arena, holder, holder + strcspn(holder, "'"), name, name_end);
    body->signature = name_without_noise(arena, name_end + 3, signature_end);
    return true;
}

bool header_read_region(Arena *arena, const char *text, Body *body) {
    const char *name = *text == '[' ? after_marker(text, "] in ") : after_marker(text, ", ");
    if (!name) return false;
    bool is_method = starts_with(name, "level ") && strstr(name, ", ");
    if (is_method) name = after_marker(name, ", ");
    const char *version = after_marker(name, ", version "), *id = after_marker(name, "compile id ");
    if (id || version) scan_int(id ? id : version, &body->compile_id);
    const char *end = version ? strstr(name, ", version ") : strstr(name, " (");
    body->name = name_without_noise(arena, name, end ? end : name + strlen(name));
    bool is_stub =
        *text == '[' ? starts_with(name, "StubRoutines") || !strstr(name, "::") : !is_method;
    body->compiler = is_stub ? "stub" : header_compiler(text);
    if (!strstr(body->name, "::")) body->name = arena_format(arena, "(stub)::%s", body->name);
    return true;
}
