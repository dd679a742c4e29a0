#include "difftool/model/pattern.h"

#include "normalizer/names.h"

static bool class_matches(const char *pattern, const char *class_name) {
    for (const char *tail = class_name; tail; tail = strpbrk(tail, ".$"), tail += tail != NULL) {
        if (wildcard_match(pattern, tail)) return true;
        if (strchr(pattern, '.')) break;
    }
    return false;
}

bool pattern_matches(const char *pattern, const char *name, const char *signature) {
    Arena scratch = {0};
    const char *method = after_marker(pattern, "::");
    const char *class_end = method ? method - 2 : pattern + strlen(pattern);
    const char *wanted = name_method_part(name);
    if (method && strchr(method, '(')) wanted = arena_format(&scratch, "%s%s", wanted, signature);
    bool matches =
        (!method || wildcard_match(method, wanted)) &&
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
