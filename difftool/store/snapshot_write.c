// Only bytes and notes are evidence. The comments beside them are this build's reading of that
// evidence, for whoever opens a snapshot, and are never read back.
#include "difftool/store/snapshot_file.h"

#include "difftool/store/directive.h"
#include "difftool/text/utf8.h"
#include "normalizer/canon/portable.h"
#include "normalizer/canon/resolve.h"
#include "normalizer/method.h"

#include <inttypes.h>
#include <xxhash.h>

enum { COMMENT_COLUMN = 26, POOL_ROW_BYTES = 32 };

typedef struct {
    Arena *arena;
    Text *out;
    const Body *body;
    const Method *method; // for the comments; NULL if there are to be none
    Text line;            // the directive being built
    uint64_t checksum;
    Numbering frames; // the call sites that something was inlined at
} Writer;

uint64_t snapshots_checksum(uint64_t sum, const char *line, int length) {
    return XXH3_64bits_withSeed(line, (size_t)length, sum);
}

static Text *begin(Writer *writer, const char *keyword) {
    text_truncate(&writer->line, 0);
    text_add(&writer->line, keyword);
    return &writer->line;
}

static void finish(Writer *writer, int indent, const char *comment) {
    writer->checksum = snapshots_checksum(writer->checksum, writer->line.data, writer->line.length);
    text_format(writer->out, "%*s%s", indent, "", writer->line.data);
    if (comment) {
        text_format(writer->out, "%*s# ", MAX_OF(COMMENT_COLUMN - indent - writer->line.length, 1),
                    "");
        utf8_add_visible(writer->out, comment);
    }
    text_add_char(writer->out, '\n');
}

static void comment(Writer *writer, const char *text) {
    text_add(writer->out, "  # ");
    utf8_add_visible(writer->out, text);
    text_add_char(writer->out, '\n');
}

// Frames are numbered from 1, in the order written. 0 is for none.
static int frame_number(const Writer *writer, const Site *call) {
    return numbering_find(&writer->frames, (uintptr_t)call) + 1;
}

static void add_site(Writer *writer, const Site *site) {
    if (!site) return;
    text_format(&writer->line, " bci=%d", site->bci);
    directive_add_number(&writer->line, "line", site->line);
    bool is_inlined = site->caller || !same(site->method, writer->body->name);
    if (is_inlined) directive_add_field(&writer->line, "in", site->method);
    directive_add_number(&writer->line, "from", frame_number(writer, site->caller));
}

// A frame is written once, after its callers, so that a reader meets each before its first use.
static void write_frame(Writer *writer, const Site *call) {
    if (!call || frame_number(writer, call)) return;
    write_frame(writer, call->caller);
    numbering_add(writer->arena, &writer->frames, (uintptr_t)call);
    text_format(begin(writer, "frame"), " %d", frame_number(writer, call));
    add_site(writer, call);
    finish(writer, 2, NULL);
}

static void write_decision(Writer *writer, const Decision *decision) {
    write_frame(writer, decision->site->caller);
    Text *line = begin(writer, decision_kind_name(decision->kind));
    directive_add_field(line, "what", decision->subject);
    directive_add_field(line, "signature", decision->signature);
    add_site(writer, decision->site);
    directive_add_number(line, "bytes", decision->bytes);
    directive_add_field(line, "reason", decision->reason);
    directive_add_flag(line, "virtual", decision->is_virtual);
    directive_add_flag(line, "never-ran", decision->never_ran);
    vec_each (receiver, decision->receivers) directive_add_field(line, "receiver", *receiver);
    directive_add_flag(line, "more-receivers", decision->more_receivers);
    directive_add_rate(line, "runs", decision->runs);
    directive_add_number(line, "times", decision->times);
    finish(writer, 2, NULL);
}

static void write_branch(Writer *writer, const Branch *branch) {
    write_frame(writer, branch->site->caller);
    Text *line = begin(writer, "branch");
    add_site(writer, branch->site);
    directive_add_number(line, "to", branch->target);
    directive_add_rate(line, "taken", branch->taken);
    directive_add_rate(line, "not-taken", branch->not_taken);
    finish(writer, 2, NULL);
}

static void write_note(Writer *writer, const Note *note) {
    Text *line = begin(writer, ";");
    directive_add_field(line, "op", note->bytecode);
    add_site(writer, note->site);
    directive_add_flag(line, "safepoint", note->safepoint);
    directive_add_field(line, "reloc", note->reloc);
    directive_add_field(line, "target", note->target);
    if (note->faults_to)
        directive_add_number(line, "faults-to", (int)(note->faults_to - writer->body->address));
    if (line->length > 1) finish(writer, 6, NULL);
}

static void write_instruction(Writer *writer, const Insns *with_padding, const Insn *insn,
                              const char *comment) {
    const Body *body = writer->body;
    if (body->rows.count) {
        text_format(begin(writer, "text"), " %d", insn->length);
        directive_add_word(&writer->line, body->rows.items[insn - with_padding->items].text);
    } else {
        text_add_hex(begin(writer, ""), body->code.items + (insn->address - body->address),
                     insn->length);
    }
    finish(writer, 4, comment);
    write_note(writer, &insn->note);
}

static void write_commented_code(Writer *writer, const Insns *with_padding) {
    const Method *method = writer->method;
    const Graph *graph = &method->graph;
    Printer printer = {.arena = writer->arena,
                       .isa = method->isa,
                       .graph = graph,
                       .labels = print_default_labels(writer->arena, graph)};
    int next = 0;
    vec_each (insn, *with_padding) {
        // The graph has the same instructions in the same order, without the padding.
        bool is_code =
            next < graph->insns.count && graph->insns.items[next].address == insn->address;
        Text text = text_new(writer->arena);
        if (is_code) {
            int block = graph->block_of[next];
            if (graph->blocks.items[block].first == next) {
                const char *title = method_describe_block(writer->arena, method, block);
                comment(writer,
                        arena_format(writer->arena, "L%d:%s%s", block, *title ? " " : "", title));
            }
            print_insn(&printer, &text, &graph->insns.items[next++]);
        }
        write_instruction(writer, with_padding, insn, is_code ? text.data : NULL);
    }
}

static void write_summary(Writer *writer) {
    const Method *method = writer->method;
    comment(writer,
            arena_format(writer->arena, "%d instructions, %d calls, %d allocations, %d locks",
                         method->graph.insns.count, method->calls.count, method->allocations.count,
                         method->locks.count));
    vec_each (loop, method->loops) {
        const char *vectors = "scalar";
        if (loop->vector_bits)
            vectors = arena_format(writer->arena, "%d-bit vectors", loop->vector_bits);
        comment(writer, arena_format(writer->arena, "loop at line %d: %s, %d bounds check%s",
                                     site_user_line(loop->site), vectors, loop->checks.count,
                                     plural(loop->checks.count)));
    }
}

static void write_heading(Writer *writer, const Entry *entry, bool is_library) {
    const Body *body = entry->body;
    Text *line = begin(writer, "method");
    directive_add_word(line, body->name);
    directive_add_word(line, body->signature);
    directive_add_field(line, "compiler", body->compiler);
    if (body->osr) text_format(line, " osr=%d", body->osr_bci);
    directive_add_field(line, "standard-failure", body->standard_failure);
    directive_add_number(line, "bytes", body->bytecode_size);
    directive_add_number(line, "compilations", body->compilations);
    directive_add_flag(line, "log", body->has_log);
    directive_add_number(line, "invocations", body->invocations);
    directive_add_flag(line, "callee", !entry->chosen);
    directive_add_flag(line, "library", is_library);
    directive_add_flag(line, "named", entry->named);
    vec_each (finding, entry->unsteady) directive_add_field(line, "unsteady", *finding);
    text_add_char(writer->out, '\n');
    finish(writer, 0, NULL);
}

static bool write_entry(Arena *arena, Text *out, const Entry *entry, bool is_library,
                        bool has_comments, Error *error) {
    Writer writer = {.arena = arena, .out = out, .line = text_new(arena)};
    const Body *body = writer.body = body_make_portable(arena, entry->body, error);
    Insns with_padding = {0};
    if (!body || !body_resolve(arena, body, &with_padding, error)) return false;
    if (has_comments) {
        writer.method = method_analyse(arena, body, error);
        if (!writer.method) return false;
    }
    write_heading(&writer, entry, is_library);
    if (has_comments) write_summary(&writer);
    vec_each (decision, body->decisions) write_decision(&writer, decision);
    vec_each (branch, body->branches) write_branch(&writer, branch);
    vec_each (note, body->notes) write_frame(&writer, note->site ? note->site->caller : NULL);
    for (int at = 0; at < body->pool.count; at += POOL_ROW_BYTES) {
        text_add_hex(begin(&writer, "constants "), body->pool.items + at,
                     MIN_OF(POOL_ROW_BYTES, body->pool.count - at));
        finish(&writer, 2, NULL);
    }
    if (has_comments && !is_library) {
        write_commented_code(&writer, &with_padding);
    } else {
        vec_each (insn, with_padding) write_instruction(&writer, &with_padding, insn, NULL);
    }
    text_format(out, "end-method %016" PRIx64 "\n", writer.checksum);
    return true;
}

static void write_words(Text *out, const char *keyword, const Strings *words) {
    vec_each (word, *words) {
        text_add(out, keyword);
        directive_add_word(out, *word);
        text_add_char(out, '\n');
    }
}

static void write_setup(Arena *arena, Text *out, const Snapshot *snapshot) {
    text_add(out, "\nrun");
    directive_add_field(out, "case", snapshot->case_name);
    directive_add_field(out, "profile", profile_name(arena, &snapshot->profile));
    directive_add_field(out, "jdk", snapshot->vm->version);
    directive_add_field(out, "program", snapshot->program);
    directive_add_field(out, "blackhole", snapshot->blackhole);
    directive_add_rate(out, "seconds", (float)snapshot->seconds);
    directive_add_flag(out, "threads", snapshot->is_threaded);
    directive_add_flag(out, "complete", snapshot->gaps_are_complete);
    text_add(out, "\nflags");
    vec_each (flag, snapshot->vm->flags) directive_add_field(out, flag->name, flag->value);
    text_add_char(out, '\n');
    write_words(out, "jvm-arg", &snapshot->jvm_args);
    write_words(out, "lowered", &snapshot->lowered);
}

static void write_gap(Text *out, const Gap *gap) {
    text_add(out, "not-compiled");
    directive_add_word(out, gap->name);
    directive_add_word(out, gap->signature);
    directive_add_number(out, "line", gap->line);
    directive_add_flag(out, "named", gap->named);
    directive_add_flag(out, "refused", gap->refused);
    directive_add_field(out, "inlined-into", gap->inlined_into);
    directive_add_field(out, "reason", gap->reason);
    text_add_char(out, '\n');
}

static void write_source(Text *out, const SourceFile *source) {
    text_add(out, "\nsource");
    directive_add_word(out, source->path);
    vec_each (name, source->classes) directive_add_field(out, "class", *name);
    text_add_char(out, '\n');
    vec_each (line, source->lines) {
        text_format(out, "  line %d", line->number);
        directive_add_word(out, line->text);
        text_add_char(out, '\n');
    }
}

static bool write_entries(Text *out, const Entries *entries, bool is_library, bool has_comments,
                          Error *error) {
    Arena scratch = {0};
    vec_each (entry, *entries) {
        bool written = write_entry(&scratch, out, entry, is_library, has_comments, error);
        arena_free(&scratch); // the analysis of a method is far larger than its text
        if (!written) return false;
    }
    return true;
}

static bool write_snapshot(Text *out, const Snapshot *snapshot, bool has_comments, Error *error) {
    Arena scratch = {0};
    write_setup(&scratch, out, snapshot);
    vec_each (gap, snapshot->gaps) write_gap(out, gap);
    vec_each (source, snapshot->sources) write_source(out, source);
    arena_free(&scratch);
    return write_entries(out, &snapshot->entries, false, has_comments, error) &&
           write_entries(out, &snapshot->library, true, has_comments, error);
}

static int format_for(const Snapshot *snapshot) {
    int format = snapshot->library.count ? FORMAT_WITH_PROFILE : FORMAT_OF_BYTES;
    vec_each (entry, snapshot->entries) {
        if (entry->body->rows.count) format = MAX_OF(format, FORMAT_WITH_TEXT);
        if (entry->body->branches.count) format = FORMAT_WITH_PROFILE;
    }
    return format;
}

bool snapshots_write(Text *text, const char *kind, const Snapshots *snapshots, Error *error) {
    bool is_baseline = same(kind, KIND_BASELINE);
    int format = is_baseline ? FORMAT_PACKED : FORMAT_OF_BYTES;
    vec_each (snapshot, *snapshots) format = MAX_OF(format, format_for(*snapshot));
    text_format(text, "jitgate %s %d\n", kind, format);
    vec_each (snapshot, *snapshots) {
        if (!write_snapshot(text, *snapshot, !is_baseline, error)) return false;
    }
    text_add(text, "\nend\n");
    return true;
}
