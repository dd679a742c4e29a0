// A stack can be seen only at a safepoint. A method with short loops has none but that of its
// return, and none at all where it is inlined, so its time shows in its caller: at the line of the
// call, or at the end of the loop around it. Those lines count as the method's own.
//
// The first step shows which lines they are. With -Xbatch a thread waits inside each method for as
// long as C2 takes to compile it, which is long enough to be seen.
#include "difftool/timing/stacks.h"

#include <stdlib.h>

typedef struct {
    const char *method;
    int line;
} Frame;

typedef struct {
    VEC(Frame) frames; // from the top down
} Stack;

typedef struct {
    int step;
    double seconds;
    VEC(Stack) stacks;
} Look;

typedef VEC(Look) Looks;

static Looks parse(Arena *arena, const char *text) {
    Looks looks = {0};
    Strings lines = strings_split(arena, text, "\n");
    vec_each (line, lines) {
        Strings words = strings_split(arena, *line, " ");
        if (words.count == 3 && same(words.items[0], "look")) {
            Look look = {.seconds = strtod(words.items[2], NULL) / 1e6};
            parse_int(words.items[1], &look.step);
            vec_push(arena, looks, look);
        } else if (looks.count) {
            Stack stack = {0};
            for (int i = 1; i + 1 < words.count; i += 2) {
                Frame frame = {.method = words.items[i]};
                parse_int(words.items[i + 1], &frame.line);
                vec_push(arena, stack.frames, frame);
            }
            vec_push(arena, vec_last(looks).stacks, stack);
        }
    }
    return looks;
}

Map working_methods(Arena *arena, const Snapshot *captured) {
    bool has_standard_body = false;
    vec_each (entry, captured->entries) has_standard_body |= entry->chosen && !entry->body->osr;
    Map chosen = {0};
    vec_each (entry, captured->entries) {
        bool is_set_up = entry->body->osr && has_standard_body && !entry->named;
        if (entry->chosen && !is_set_up) map_put(arena, &chosen, entry->body->name, entry);
    }
    vec_each (gap, captured->gaps) {
        if (gap->named || gap->refused || gap->inlined_into)
            map_put(arena, &chosen, gap->name, gap);
    }
    return chosen;
}

// The index of the outermost chosen frame, or -1.
static int find_chosen(const Stack *stack, const Map *chosen) {
    int index = stack->frames.count - 1;
    while (index >= 0 && !map_get(chosen, stack->frames.items[index].method)) index--;
    return index;
}

static const char *site_key(Arena *arena, const char *method, int line) {
    return arena_format(arena, "%s %d", method, line);
}

// The line of a `for` has bytecodes both before and after those of the loop's body.
static void add_enclosing_loops(Arena *arena, const ClassMethod *method, int call_line,
                                Map *sites) {
    const LineStart *lines = method->lines.items;
    for (int call = 0; call < method->lines.count; call++) {
        if (lines[call].line != call_line) continue;
        for (int before = 0; before < call; before++) {
            for (int after = call + 1; after < method->lines.count; after++) {
                if (lines[before].line == lines[after].line)
                    map_put(arena, sites, site_key(arena, method->name, lines[after].line), sites);
            }
        }
    }
}

static void add_call_site(Arena *arena, const Program *program, Frame caller, Map *sites) {
    const char *key = site_key(arena, caller.method, caller.line);
    if (map_get(sites, key)) return;
    map_put(arena, sites, key, sites);
    vec_each (class_file, program->classes) {
        vec_each (method, class_file->methods) {
            if (same(method->name, caller.method))
                add_enclosing_loops(arena, method, caller.line, sites);
        }
    }
}

bool stacks_add(Arena *arena, const char *text, int first_step, const Program *program,
                const Snapshot *captured, StackTimes *times) {
    Looks looks = parse(arena, text);
    Map chosen = working_methods(arena, captured), sites = {0};
    bool saw_chosen = false;
    vec_each (look, looks) {
        vec_each (stack, look->stacks) {
            int callee = find_chosen(stack, &chosen);
            saw_chosen |= callee >= 0;
            for (int i = callee + 1; callee >= 0 && i < stack->frames.count; i++)
                add_call_site(arena, program, stack->frames.items[i], &sites);
        }
    }

    vec_each (look, looks) {
        if (look->step < first_step) continue;
        int threads = 0;
        vec_each (stack, look->stacks) {
            if (!stack->frames.count) continue;
            Frame top = stack->frames.items[0];
            threads += find_chosen(stack, &chosen) >= 0 ||
                       map_get(&sites, site_key(arena, top.method, top.line));
        }
        times->looks++;
        times->all += look->seconds;
        if (threads > 0) times->chosen += look->seconds;
        if (threads > 1) times->contended += look->seconds;
    }
    return saw_chosen;
}
