#include "normalizer/names.h"

static const char *skip_hex(const char *at, const char *end) {
    while (at < end && hex_digit(*at) >= 0) at++;
    return at;
}

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && is_digit(*at)) at++;
    return at;
}

// Returns the end of the noise that starts at `at`, or `at` if there is none. `kept` is the text
// before it. The forms: "{0x7f00}", "/0x7f00" or "+0x7f00", "Lambda$14", and JDK 8's "/1831932724".
static const char *skip_noise(const char *at, const char *end, const char *kept) {
    if (end - at > 3 && strchr("{/+.", *at) && at[1] == '0' && at[2] == 'x') {
        const char *stop = skip_hex(at + 3, end);
        if (*at != '{') return stop - at > 10 ? stop : at;
        return stop < end && *stop == '}' ? stop + 1 : at;
    }
    if (end - at < 2 || !is_digit(at[1])) return at;
    bool is_ordinal = *at == '$' && ends_with(kept, "$$Lambda");
    bool is_hash = *at == '/' && (strstr(kept, "$$Lambda") || strstr(kept, "LambdaForm$"));
    return is_ordinal || is_hash ? skip_digits(at + 1, end) : at;
}

char *name_without_noise(Arena *arena, const char *start, const char *end) {
    char *kept = NEW_ARRAY(arena, char, end - start + 1);
    size_t length = 0;
    for (const char *at = start; at < end;) {
        const char *next = is_letter(*at) ? at : skip_noise(at, end, kept);
        if (next == at) kept[length++] = *next++;
        at = next;
    }
    return kept;
}

char *name_of_class(Arena *arena, const char *start, const char *end) {
    char *name = name_without_noise(arena, start, end);
    for (char *slash = name; (slash = strchr(slash, '/'));) *slash = '.';
    return name;
}

static const char *primitive_name(char letter) {
    static const char letters[] = "ZBCSIJFDV";
    static const char *const names[] = {"boolean", "byte",  "char",   "short", "int",
                                        "long",    "float", "double", "void"};
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? names[found - letters] : NULL;
}

const char *name_of_type(Arena *arena, const char *name) {
    size_t dimensions = strspn(name, "[");
    const char *element = name + dimensions;
    const char *end = element + strcspn(element, ";");
    const char *primitive = dimensions ? primitive_name(*element) : NULL;
    Text text = text_new(arena);
    text_add(&text, primitive
                        ? primitive
                        : name_of_class(arena, element + (dimensions && *element == 'L'), end));
    while (dimensions--) text_add(&text, "[]");
    return text.data;
}

// Reads one type of a descriptor, and steps over it. NULL if there is none.
static const char *take_type(Arena *arena, const char **at, bool in_full) {
    size_t dimensions = strspn(*at, "[");
    const char *element = *at + dimensions, *end = element;
    const char *name = primitive_name(*element);
    if (*element == 'L') {
        end += strcspn(element, "; ()");
        if (*end != ';') return NULL;
        name = name_of_class(arena, element + 1, end);
        if (!in_full) name = name_in_source(name);
    }
    if (!name) return NULL;
    *at = end + 1;
    Text text = text_new(arena);
    text_add(&text, name);
    while (dimensions--) text_add(&text, "[]");
    return text.data;
}

const char *name_parameter_list(Arena *arena, const char *text, TypeDetail detail,
                                const char **end) {
    bool in_full = detail == TYPES_IN_FULL;
    if (*text != '(') return NULL;
    const char *at = text + 1;
    Strings types = {0};
    while (*at != ')') {
        const char *type = take_type(arena, &at, in_full);
        if (!type) return NULL;
        vec_push(arena, types, type);
    }
    at++;
    const char *result = take_type(arena, &at, in_full);
    if (!result) return NULL;
    if (end) *end = at;
    const char *list = strings_join(arena, &types, ", ");
    if (detail == TYPES_SIMPLE) return arena_format(arena, "(%s)", list);
    return arena_format(arena, "(%s) returning %s", list, result);
}

const char *name_in_java(Arena *arena, const char *text) {
    Text java = text_new(arena);
    bool is_in_method_name = false;
    for (const char *at = text; *at;) {
        if (*at == ' ') is_in_method_name = false;
        if (starts_with(at, "::")) is_in_method_name = true;
        const char *parameters =
            is_in_method_name ? name_parameter_list(arena, at, TYPES_SIMPLE, &at) : NULL;
        if (parameters) {
            text_add(&java, parameters);
        } else {
            text_add_char(&java, *at++);
        }
    }
    return java.data;
}

bool name_parse_logged(Arena *arena, const char *text, const char **name, const char **signature) {
    if (!text) return false;
    const char *class_end = strchr(text, ' '), *name_end = find_last(text, " (");
    if (!name_end || name_end == class_end) return false;
    *name = arena_format(arena, "%s::%.*s", name_of_class(arena, text, class_end),
                         (int)(name_end - class_end - 1), class_end + 1);
    *signature = name_without_noise(arena, name_end + 1, name_end + strlen(name_end));
    return true;
}

const char *name_class_part(Arena *arena, const char *method) {
    const char *separator = strstr(method, "::");
    return separator ? arena_slice(arena, method, separator) : "";
}

const char *name_method_part(const char *method) {
    const char *rest = after_marker(method, "::");
    return rest ? rest : method;
}

const char *name_without_package(const char *name) {
    const char *start = name;
    for (const char *at = name; *at && *at != ':' && *at != '('; at++) {
        if (*at == '.') start = at + 1;
    }
    return start;
}

const char *name_in_source(const char *class_name) {
    const char *simple = name_without_package(class_name), *nested = strrchr(simple, '$');
    return nested && is_letter(nested[1]) && !name_is_hidden(simple) ? nested + 1 : simple;
}

const char *name_without_ordinals(Arena *arena, const char *name) {
    Text text = text_new(arena);
    for (const char *at = name; *at; at++) {
        text_add_char(&text, *at);
        if (*at == '$') at += strspn(at + 1, "0123456789");
    }
    return text.data;
}

const char *name_of_stub(const char *text, const char **end) {
    static const char *const prefixes[] = {"Stub::",      "Stub Generator ", "C1 Runtime ",
                                           "C2 Runtime ", "Shared Runtime ", "_"};
    const char *name = text;
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        if (starts_with(name, prefixes[i])) name += strlen(prefixes[i]);
    }
    *end = name + strcspn(name, "(+ ;");
    if (*end - name <= (ptrdiff_t)strlen("_stub")) return name;

    // Older releases have stubs whose own names end in "_stub".
    const char *suffix = *end - strlen("_stub");
    bool is_generated = strstr(text, "Stub Generator ") || starts_with(*end, " (stub gen)");
    if (starts_with(suffix, "_blob") || (is_generated && starts_with(suffix, "_stub")))
        *end = suffix;
    return name;
}

bool name_is_jdk(const char *name) { return is_one_of(name, "java.* javax.* jdk.* sun.*"); }

bool name_is_hidden(const char *name) {
    return strstr(name, "$$Lambda") || strstr(name, "LambdaForm$");
}

bool name_is_vector_api(const char *name) {
    return is_one_of(name, "jdk.incubator.vector.* jdk.internal.vm.vector.*");
}

int name_release(const char *version) {
    int release = 0;
    scan_int(starts_with(version, "1.") ? version + 2 : version, &release);
    return release;
}

const char *name_with_slashes(Arena *arena, const char *name) {
    char *slashed = arena_string(arena, name);
    for (char *dot = slashed; (dot = strchr(dot, '.'));) *dot = '/';
    return slashed;
}
