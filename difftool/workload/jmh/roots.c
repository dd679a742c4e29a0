// Tells a benchmark's own methods, its roots, from JMH's. The name that JMH prints is not enough:
// "a.Outer.Bench.run" may be in a nested class, be inherited, or stand for a @Group of methods.
#include "difftool/workload/jmh/jmh.h"

#include "difftool/os/files.h"
#include "difftool/text/utf8.h"
#include "normalizer/names.h"

bool method_is_harness(const char *method) {
    if (strstr(method, "_jmhTest") || strstr(method, "_jmhType")) return true;
    return starts_with(method, "org.openjdk.jmh.") &&
           !starts_with(method, "org.openjdk.jmh.samples.");
}

// `# Threads: 2 threads (1 group; 1x "read", 1x "write" in each group)` names a @Group's methods.
static Strings group_methods(Arena *arena, const char *output) {
    const char *line = after_marker(output, "\n# Threads: ");
    Strings methods = {0};
    if (!line) return methods;
    const char *at = arena_slice(arena, line, line + strcspn(line, "\n"));
    while ((at = after_marker(at, "x \""))) {
        const char *end = at + strcspn(at, "\"");
        vec_push(arena, methods, arena_slice(arena, at, end));
        at = end + (*end != '\0');
    }
    return methods;
}

// JMH names a benchmark with dots throughout, where the JVM has '/' and '$'.
static bool is_same_with_dots(const char *a, const char *b) {
    for (; *a && *b; a++, b++) {
        if (*a != *b && !(strchr("./$", *a) && strchr("./$", *b))) return false;
    }
    return *a == *b;
}

// HotSpot logs a name in ASCII, with Java's escapes for the rest.
static const char *as_logged(Arena *arena, const char *name) {
    enum { FIRST_OF_PAIRS = 0x10000, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };
    Text logged = text_new(arena);
    for (const char *at = name; *at; at += MAX_OF(utf8_length(at), 1)) {
        if (utf8_length(at) <= 1) {
            text_add_char(&logged, *at);
            continue;
        }
        uint32_t code = utf8_code(at);
        if (code >= FIRST_OF_PAIRS) {
            text_format(&logged, "\\u%04x", HIGH_HALF + ((code - FIRST_OF_PAIRS) >> 10));
            code = LOW_HALF + (code & 0x3ff);
        }
        text_format(&logged, "\\u%04x", code);
    }
    return logged.data;
}

void jmh_find_roots(Launch *launch, const char *output) {
    Arena *arena = launch->arena;
    // JMH hands its fork a hint like `inline,com/acme/Outer$Bench.run` for every benchmark method,
    // under the class that declares it.
    Strings hints = {0}, files = path_glob(arena, launch->scratch, "jmh*compilecommand");
    vec_each (file, files) {
        Text text;
        Error ignored;
        if (!file_read(arena, *file, &text, &ignored)) continue;
        Strings lines = strings_split(arena, text.data, "\r\n");
        strings_append(arena, &hints, &lines);
    }

    const char *benchmark = launch->program->workload.benchmark, *dot = strrchr(benchmark, '.');
    int class_length = dot ? (int)(dot - benchmark) : 0;
    Strings methods = group_methods(arena, output);
    if (!methods.count) vec_push(arena, methods, dot ? dot + 1 : benchmark);
    vec_each (method, methods) {
        const char *dotted = arena_format(arena, "%.*s.%s", class_length, benchmark, *method);
        // With no hint the method is inherited, and any class on the way down may override it.
        const char *root = as_logged(arena, arena_format(arena, "*::%s", *method));
        vec_each (hint, hints) {
            const char *target = after_marker(*hint, ",");
            if (!target || !is_same_with_dots(target, dotted)) continue;
            const char *class_name = name_of_class(arena, target, target + class_length);
            root = as_logged(arena, arena_format(arena, "%s::%s", class_name, *method));
            if (starts_with(*hint, "exclude,")) strings_add_once(arena, &launch->excluded, root);
        }
        strings_add_once(arena, &launch->roots, root);
    }
}
