// Matched blocks share a label, and a branch to cold code is labelled with where it ends up, so
// that a bounds check reads "jae trap(range_check)". Instructions are aligned without regard to
// which registers they use.
#include "difftool/compare/code_diff.h"

#include "difftool/compare/line_diff.h"

static const char *destination_of(const Graph *graph, int block) {
    enum { MAX_STEPS = 128 };
    if (!graph->blocks.items[block].cold) return "elsewhere";
    for (int steps = 0; steps < MAX_STEPS && graph->blocks.items[block].successors.count == 1;
         steps++)
        block = graph->blocks.items[block].successors.items[0];
    const Insn *last = graph_last_insn(graph, block);
    return last->role != ROLE_NONE && last->operands[0].symbol ? last->operands[0].symbol
                                                               : "cold_path";
}

static const char **labels_for(Arena *arena, const Region *region, const char *suffix) {
    const Graph *graph = &region->method->graph;
    const char **labels = NEW_ARRAY(arena, const char *, graph->blocks.count);
    for (int block = 0; block < graph->blocks.count; block++)
        labels[block] = destination_of(graph, block);
    vec_each (block, region->blocks) labels[*block] = arena_format(arena, "L%d%s", *block, suffix);
    return labels;
}

static bool is_jumped_to(const Region *region, int block) {
    vec_each (from, region->method->graph.blocks.items[block].predecessors) {
        if (*from != block - 1 && ints_contain(&region->blocks, *from)) return true;
    }
    return false;
}

static KeyedLines lines_of(Arena *arena, const Region *region, const char *const *labels,
                           const Insn *focus) {
    KeyedLines lines = {0};
    const Method *method = region->method;
    const Printer fresh = {
        .arena = arena, .isa = method->isa, .graph = &method->graph, .labels = labels};
    Printer printer = fresh;
    vec_each (block, region->blocks) {
        const char *label = arena_format(arena, "%s:", labels[*block]);
        if (is_jumped_to(region, *block))
            vec_push(arena, lines, (KeyedLine){label, {.text = label}});
        block_each_insn (insn, &method->graph, *block) {
            Text key = text_new(arena), text = text_new(arena);
            Printer alone = fresh;
            print_insn(&alone, &key, insn);
            text_add(&text, "  ");
            print_insn(&printer, &text, insn);
            for (char *at = key.data; (at = strchr(at, '\n'));) *at = ' ';
            vec_push(arena, lines,
                     (KeyedLine){key.data, {.text = text.data, .marked = insn == focus}});
        }
    }
    return lines;
}

DiffLines code_diff(Arena *arena, const Region *old, const Region *new, const Insn *focus) {
    const char **new_labels = labels_for(arena, new, "");
    KeyedLines before = {0}, after = lines_of(arena, new, new_labels, focus);
    if (old->method) {
        const char **old_labels = labels_for(arena, old, ".old");
        const int *partners = match_blocks(arena, old, new);
        for (int i = 0; i < old->blocks.count; i++) {
            if (partners[i] != NONE)
                old_labels[old->blocks.items[i]] = new_labels[new->blocks.items[partners[i]]];
        }
        before = lines_of(arena, old, old_labels, focus);
    }
    return line_diff(arena, &before, &after);
}
