#include "difftool/report/listing.h"

#include "difftool/source/java_text.h"
#include "normalizer/names.h"

#include <inttypes.h>

const char *listing_title(Arena *arena, const Body *body) {
    const char *name = name_in_java(arena, body_full_name(arena, body));
    return arena_format(arena, "%s%s", name, body->osr ? " (OSR)" : "");
}

const char *listing_place(Arena *arena, const Sources *sources, const Body *body) {
    if (is_one_of(body->compiler, "native stub") || starts_with(body->name, UNNAMED_CLASS))
        return "no source";
    const char *file = sources_path(arena, sources, body->name);
    int line = source_first_line(body);
    return line ? arena_format(arena, "%s:%d", file, line) : file;
}

const char *listing_size(Arena *arena, const Method *method) {
    if (!body_has_code(method->body))
        return arena_format(arena, "%d bytes of bytecode, and no machine code in the log",
                            method->body->bytecode_size);
    return arena_format(arena, "%d instructions, %d of them on paths that run",
                        method->graph.insns.count, method->hot_instructions);
}

const char **listing_instructions(Arena *arena, const Method *method, Syntax syntax) {
    const Graph *graph = &method->graph;
    const char **texts = NEW_ARRAY(arena, const char *, graph->insns.count);
    Printer printer = {.arena = arena,
                       .isa = method->isa,
                       .graph = graph,
                       .labels = print_default_labels(arena, graph)};
    for (int i = 0; i < graph->insns.count; i++) {
        Text text = text_new(arena);
        print_insn(&printer, &text, &graph->insns.items[i]);
        texts[i] = reading_spell(arena, method->body->arch, syntax, text.data);
    }
    return texts;
}

void listing_add(Page *page, const Method *method) {
    Arena scratch = {0};
    const Graph *graph = &method->graph;
    const char **texts = listing_instructions(&scratch, method, page->display.syntax);
    page_gap(page);
    // Programs compare these listings, so the name is the exact one.
    page_add(page, STYLE_BOLD, "%s%s", body_full_name(&scratch, method->body),
             method->body->osr ? " (OSR)" : "");
    page_line(page, STYLE_FAINT, "  ; %s, %s, fingerprint %016" PRIx64, method->body->compiler,
              arch_name(method->body->arch), method_fingerprint(method)->hash);
    for (int index = 0; index < graph->blocks.count; index++) {
        const Block *block = &graph->blocks.items[index];
        const char *title = method_describe_block(&scratch, method, index);
        page_add(page, STYLE_CYAN, "L%d:", index);
        page_line(page, STYLE_FAINT, "  ; %016" PRIx64 "%s%s",
                  method_block_fingerprints(method)[index], *title ? ", " : "", title);
        for (int i = block->first; i < block->end; i++)
            page_line(page, STYLE_PLAIN, "    %s", texts[i]);
    }
    arena_free(&scratch);
}
