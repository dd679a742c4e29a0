#include "difftool/model/pattern.h"

#include "normalizer/names.h"

static bool class_matches(const char *pattern, const char *class_name) {
    for (const char *tail = class_name; tail; tail = strpbrk(tail, ".$"), tail += tail != NULL) {
        if (wildcard_match(pattern, tail)) return true;
        if (strchr(pattern, '.')) break;
    }
    return false;
}

// A blank after a comma may be typed or left out.
static const char *without_blanks(Arena *arena, const char *text) {
    Strings words = strings_split(arena, text, " ");
    return strings_join(arena, &words, "");
}

// An overload is named by its descriptor, or as the reports name it.
static bool method_matches(Arena *arena, const char *pattern, const char *name,
                           const char *signature) {
    if (!strchr(pattern, '(')) return wildcard_match(pattern, name);
    if (wildcard_match(pattern, arena_format(arena, "%s%s", name, signature))) return true;
    const char *parameters = name_parameter_list(arena, signature, TYPES_SIMPLE, NULL);
    if (!parameters) return false;
    const char *in_java = arena_format(arena, "%s%s", name, parameters);
    return same(without_blanks(arena, pattern), without_blanks(arena, in_java));
}

bool pattern_matches(const char *pattern, const char *name, const char *signature) {
    Arena scratch = {0};
    const char *method = after_marker(pattern, "::");
    const char *class_end = method ? method - 2 : pattern + strlen(pattern);
    bool matches =
        (!method || method_matches(&scratch, method, name_method_part(name), signature)) &&
        class_matches(name_of_class(&scratch, pattern, class_end), name_class_part(&scratch, name));
    arena_free(&scratch);
    return matches;
}

bool patterns_match(const Strings *patterns, const char *name, const char *signature) {
    vec_each (pattern, *patterns) {
        if (pattern_matches(*pattern, name, signature)) return true;
    }
    return false;
}

bool pattern_names_a_method(const char *pattern) {
    return strstr(pattern, "::") && !strchr(pattern, '*');
}
