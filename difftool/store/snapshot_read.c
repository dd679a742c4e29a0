// A file is taken whole or not at all: each body's lines must match their checksum, and the last
// line must be there. So a truncated file, or one that git merged line by line, is never believed.
#include "difftool/store/snapshot_file.h"

#include "difftool/store/directive.h"
#include "difftool/store/packing.h"
#include "normalizer/canon/portable.h"
#include "normalizer/read/comments.h"

#include <stdlib.h>

#define UNCLEAR "this line is not understood"
#define REMAKE "Restore it from git, or make it again with `jitgate record` or `jitgate capture`."

typedef struct {
    Arena *arena;
    Snapshots *snapshots;
    Snapshot *snapshot;
    Directive directive;
    bool ended;
    const char *wanted; // the one case to read, or NULL for all
    bool is_skipping;   // it is in the run of another

    Packing packing;
    Text unpacked; // the start of a line that ends in the next piece

    Body *body; // between "method" and "end-method"
    Sites frames;
    uint64_t last_insn, checksum;
} Reader;

// Each of these returns what is wrong with the line, or NULL.
typedef const char *LineReader(Reader *reader);

static int number(const Reader *reader, const char *key) {
    return directive_number(&reader->directive, key);
}

static const char *field(const Reader *reader, const char *key) {
    return directive_field(&reader->directive, key);
}

static const char *word(const Reader *reader, int position) {
    return directive_word(&reader->directive, position);
}

static Strings fields(const Reader *reader, const char *key) {
    Strings values = {0};
    vec_each (part, reader->directive.parts) {
        if (same(part->key, key)) vec_push(reader->arena, values, part->value);
    }
    return values;
}

static const char *read_run(Reader *reader) {
    Snapshot *snapshot = reader->snapshot = NEW(reader->arena, Snapshot);
    snapshot->case_name = field(reader, "case");
    reader->is_skipping = reader->wanted && !same(snapshot->case_name, reader->wanted);
    if (!reader->is_skipping) vec_push(reader->arena, *reader->snapshots, snapshot);
    snapshot->program = field(reader, "program");
    snapshot->blackhole = field(reader, "blackhole");
    snapshot->seconds = directive_rate(&reader->directive, "seconds");
    snapshot->is_threaded = field(reader, "threads");
    snapshot->gaps_are_complete = field(reader, "complete");
    snapshot->vm = NEW(reader->arena, Vm);
    const char *profile = field(reader, "profile");
    if (!profile || !profile_parse(reader->arena, profile, &snapshot->profile))
        return "the profile is not valid";
    *snapshot->vm = (Vm){.version = field(reader, "jdk"), .release = snapshot->profile.release};
    return NULL;
}

static const char *read_flags(Reader *reader) {
    vec_each (part, reader->directive.parts) {
        if (part->key)
            vec_push(reader->arena, reader->snapshot->vm->flags, (VmFlag){part->key, part->value});
    }
    return NULL;
}

static const char *read_listed_word(Reader *reader) {
    Strings *list =
        same(word(reader, 0), "lowered") ? &reader->snapshot->lowered : &reader->snapshot->jvm_args;
    vec_push(reader->arena, *list, word(reader, 1));
    return NULL;
}

static const char *read_gap(Reader *reader) {
    Gap gap = {.name = word(reader, 1),
               .signature = word(reader, 2),
               .reason = field(reader, "reason"),
               .named = field(reader, "named"),
               .inlined_into = field(reader, "inlined-into"),
               .line = number(reader, "line"),
               .refused = field(reader, "refused")};
    vec_push(reader->arena, reader->snapshot->gaps, gap);
    return gap.reason ? NULL : "the reason is missing";
}

static const char *read_source(Reader *reader) {
    vec_push(reader->arena, reader->snapshot->sources,
             (SourceFile){.path = word(reader, 1), .classes = fields(reader, "class")});
    return NULL;
}

static const char *read_source_line(Reader *reader) {
    SourceLine line = {.text = word(reader, 2)};
    if (!reader->snapshot->sources.count || !parse_int(word(reader, 1), &line.number))
        return "a source line is out of place";
    vec_push(reader->arena, vec_last(reader->snapshot->sources).lines, line);
    return NULL;
}

static const char *read_method(Reader *reader) {
    Snapshot *snapshot = reader->snapshot;
    Body *body = reader->body = NEW(reader->arena, Body);
    *body = (Body){
        .name = word(reader, 1),
        .signature = word(reader, 2),
        .compiler = field(reader, "compiler"),
        .osr = field(reader, "osr"),
        .osr_bci = number(reader, "osr"),
        .standard_failure = field(reader, "standard-failure"),
        .bytecode_size = number(reader, "bytes"),
        .compilations = number(reader, "compilations"),
        .has_log = field(reader, "log"),
        .invocations = MAX_OF(number(reader, "invocations"), 0),
        .arch = same(snapshot->profile.arch, arch_name(ARCH_AARCH64)) ? ARCH_AARCH64 : ARCH_X86_64,
        .vm = snapshot->vm,
        .address = PORTABLE_ADDRESS,
    };
    reader->frames.count = 0;
    reader->last_insn = 0;
    Entries *entries = field(reader, "library") ? &snapshot->library : &snapshot->entries;
    const Body *before = entries->count ? vec_last(*entries).body : NULL;
    if (before && body_compare(before, body) >= 0) return "a method is repeated or out of order";
    vec_push(reader->arena, *entries,
             (Entry){body, !field(reader, "callee"), field(reader, "named"),
                     fields(reader, "unsteady")});
    return body->compiler ? NULL : "the compiler is missing";
}

static const char *read_end(Reader *reader) {
    reader->ended = true;
    return NULL;
}

// NULL if the directive has no site, or names a frame that was not defined.
static const Site *site_of(Reader *reader) {
    int from = number(reader, "from");
    if (!field(reader, "bci") || from < 0 || from > reader->frames.count) return NULL;
    const Site *caller = from ? reader->frames.items[from - 1] : NULL;
    if (site_depth(caller) >= MAX_FRAMES) return NULL;
    const char *method = field(reader, "in") ? field(reader, "in") : reader->body->name;
    return body_site(reader->arena, reader->body, method, number(reader, "bci"),
                     number(reader, "line"), caller);
}

static const char *read_frame(Reader *reader) {
    vec_push(reader->arena, reader->frames, site_of(reader));
    return vec_last(reader->frames) ? NULL : "a frame is not valid";
}

static const char *read_decision(Reader *reader, DecisionKind kind) {
    Decision decision = {
        .kind = kind,
        .site = site_of(reader),
        .subject = field(reader, "what"),
        .signature = field(reader, "signature"),
        .reason = field(reader, "reason"),
        .bytes = number(reader, "bytes"),
        .is_virtual = field(reader, "virtual"),
        .never_ran = field(reader, "never-ran"),
        .receivers = fields(reader, "receiver"),
        .more_receivers = field(reader, "more-receivers"),
        .runs = directive_rate(&reader->directive, "runs"),
        .times = number(reader, "times"),
    };
    vec_push(reader->arena, reader->body->decisions, decision);
    bool needs_subject = kind != DECISION_REMOVED_LOCK && kind != DECISION_DEOPTIMIZED;
    bool is_whole = decision.site && (decision.subject || !needs_subject) &&
                    (decision.signature || !decision_is_call(&decision));
    return is_whole ? NULL : "a field is missing";
}

static const char *read_branch(Reader *reader) {
    Branch branch = {site_of(reader), number(reader, "to"),
                     directive_rate(&reader->directive, "taken"),
                     directive_rate(&reader->directive, "not-taken")};
    vec_push(reader->arena, reader->body->branches, branch);
    return branch.site && branch.taken + branch.not_taken > 0 ? NULL : "a field is missing";
}

static const char *read_note(Reader *reader) {
    int faults_to = number(reader, "faults-to");
    Note note = {reader->last_insn,         site_of(reader),
                 field(reader, "op"),       field(reader, "reloc"),
                 field(reader, "target"),   faults_to ? PORTABLE_ADDRESS + (uint64_t)faults_to : 0,
                 field(reader, "safepoint")};
    vec_push(reader->arena, reader->body->notes, note);
    return NULL;
}

static const char *read_text_row(Reader *reader) {
    enum { LONGEST_INSTRUCTION = 32 };
    TextRow row = {PORTABLE_ADDRESS + body_size(reader->body), .text = word(reader, 2)};
    if (!parse_int(word(reader, 1), &row.length) || row.length < 1 ||
        row.length > LONGEST_INSTRUCTION || reader->body->code.count)
        return UNCLEAR;
    vec_push(reader->arena, reader->body->rows, row);
    reader->last_insn = row.address;
    return NULL;
}

static const char *read_constants(Reader *reader) {
    return *parse_hex_bytes(reader->arena, word(reader, 1), &reader->body->pool) ? UNCLEAR : NULL;
}

static const char *read_end_of_method(Reader *reader) {
    reader->body = NULL;
    return strtoull(word(reader, 1), NULL, 16) == reader->checksum
               ? NULL
               : "the method above does not match its checksum, so it was edited or merged";
}

static const struct {
    const char *keyword;
    int words; // after the keyword
    bool in_method;
    LineReader *read;
} line_readers[] = {
    {";", 0, true, read_note},
    {"frame", 1, true, read_frame},
    {"branch", 0, true, read_branch},
    {"text", 2, true, read_text_row},
    {"constants", 1, true, read_constants},
    {"end-method", 1, true, read_end_of_method},
    {"run", 0, false, read_run},
    {"flags", 0, false, read_flags},
    {"jvm-arg", 1, false, read_listed_word},
    {"lowered", 1, false, read_listed_word},
    {"not-compiled", 2, false, read_gap},
    {"source", 1, false, read_source},
    {"line", 2, false, read_source_line},
    {"method", 2, false, read_method},
    {"end", 0, false, read_end},
};

static const char *read_directive(Reader *reader) {
    const char *keyword = word(reader, 0);
    if (!keyword || reader->ended || (!reader->snapshot && !same(keyword, "run")))
        return "this line is out of place";
    if (reader->is_skipping && !is_one_of(keyword, "run end")) return NULL;
    for (int i = 0; i < COUNT_OF(line_readers); i++) {
        if (!same(keyword, line_readers[i].keyword)) continue;
        if (line_readers[i].in_method != (reader->body != NULL)) return "this line is out of place";
        for (int position = 1; position <= line_readers[i].words; position++) {
            if (!word(reader, position)) return "this line is incomplete";
        }
        return line_readers[i].read(reader);
    }
    // What is left is inside a method: a decision, or an instruction's bytes.
    if (!reader->body) return UNCLEAR;
    for (DecisionKind kind = 0; kind < DECISION_KIND_COUNT; kind++) {
        if (same(keyword, decision_kind_name(kind))) return read_decision(reader, kind);
    }
    if (reader->body->rows.count) return UNCLEAR;
    reader->last_insn = PORTABLE_ADDRESS + (uint64_t)reader->body->code.count;
    return *parse_hex_bytes(reader->arena, keyword, &reader->body->code) ? UNCLEAR : NULL;
}

static const char *read_and_sum(Reader *reader, const char *line) {
    const char *problem = read_directive(reader);
    uint64_t sum =
        snapshots_checksum(reader->checksum, skip_blanks(line), reader->directive.length);
    reader->checksum = reader->body ? sum : 0; // each method's starts afresh
    return problem;
}

static const char *read_packed(Reader *reader) {
    if (!reader->snapshot || reader->ended) return "this line is out of place";
    if (!word(reader, 1)) return "this line is incomplete";
    // The pieces of a run that is skipped are the dictionaries of the next.
    const Text *piece = NULL;
    const char *problem = packing_unpack(&reader->packing, word(reader, 1), &piece);
    if (problem || reader->is_skipping) return problem;

    Text *line = &reader->unpacked;
    const char *at = piece->data;
    for (const char *end; !problem && (end = strchr(at, '\n')); at = end + 1) {
        text_add_bytes(line, at, (size_t)(end - at));
        // A reviewer, and snapshots_list(), must see every run and method that there is.
        bool is_valid = directive_parse(reader->arena, line->data, &reader->directive) &&
                        word(reader, 0) && !packing_leaves_plain(word(reader, 0));
        problem = is_valid ? read_and_sum(reader, line->data) : UNCLEAR;
        text_truncate(line, 0);
    }
    text_add(line, at);
    return problem;
}

static const char *read_line(Reader *reader, const char *line) {
    if (!directive_parse(reader->arena, line, &reader->directive))
        return "a quotation is not closed";
    if (!reader->directive.parts.count) return NULL;
    if (same(word(reader, 0), KEYWORD_PACKED)) return read_packed(reader);
    if (reader->unpacked.length) return "a packed line is missing above this one";
    packing_follow(&reader->packing, &reader->directive);
    return read_and_sum(reader, line);
}

static bool is_conflict_marker(const char *line) {
    return is_one_of(line, "<<<<<<<* =======* >>>>>>>*");
}

bool snapshots_recognise(const char *first_line) {
    return first_line && (starts_with(first_line, "jitgate " KIND_SNAPSHOT " ") ||
                          starts_with(first_line, "jitgate " KIND_BASELINE " ") ||
                          starts_with(first_line, "<<<<<<< "));
}

static bool report_conflict(const Lines *lines, Error *error) {
    return fail(error,
                "%s:%d: this file has an unresolved merge conflict. Machine code cannot be merged "
                "by hand: finish merging the source, then run `jitgate record`.",
                lines->name, lines->number);
}

static bool read_format(Lines *lines, Error *error) {
    const char *line = lines_next(lines);
    int format = 0;
    if (line && is_conflict_marker(line)) return report_conflict(lines, error);
    if (line && starts_with(line, "version https://git-lfs"))
        return fail(error,
                    "%s: this is a Git LFS pointer, not the file. Keep baselines out of LFS.",
                    lines->name);
    if (!snapshots_recognise(line) ||
        !scan_int(strchr(line + strlen("jitgate "), ' ') + 1, &format) || format < 1)
        return fail(error, "%s: this is not a jitgate snapshot or baseline. " REMAKE, lines->name);
    if (format > SNAPSHOT_FORMAT)
        return fail(error,
                    "%s: it has format %d, from a newer jitgate; this one reads up to format %d. "
                    "Upgrade jitgate.",
                    lines->name, format, SNAPSHOT_FORMAT);
    return true;
}

static bool read_lines(Reader *reader, Lines *lines, Error *error) {
    if (!read_format(lines, error)) return false;
    const char *problem = NULL;
    int problem_line = 0;
    // A conflict further down is the better explanation for whatever else is wrong.
    for (const char *line; (line = lines_next(lines));) {
        if (is_conflict_marker(line)) return report_conflict(lines, error);
        if (problem) continue;
        problem = read_line(reader, line);
        problem_line = lines->number;
    }
    if (!problem && !reader->ended) problem = "the file is cut short";
    if (problem)
        return fail(error, "%s:%d: %s. " REMAKE, lines->name, MAX_OF(problem_line, 1), problem);
    vec_each (snapshot, *reader->snapshots) (*snapshot)->origin = lines->name;
    return true;
}

bool snapshots_read_case(Arena *arena, Lines *lines, const char *case_name, Snapshots *snapshots,
                         Error *error) {
    Arena scratch = {0};
    Reader reader = {.arena = arena,
                     .snapshots = snapshots,
                     .wanted = case_name,
                     .packing = {&scratch},
                     .unpacked = text_new(&scratch)};
    bool is_read = read_lines(&reader, lines, error);
    arena_free(&scratch);
    return is_read;
}

bool snapshots_read(Arena *arena, Lines *lines, Snapshots *snapshots, Error *error) {
    return snapshots_read_case(arena, lines, NULL, snapshots, error);
}

bool snapshots_list(Arena *arena, Lines *lines, Snapshots *snapshots) {
    Reader reader = {.arena = arena, .snapshots = snapshots};
    bool is_sound = read_format(lines, &(Error){0});
    for (const char *line; (line = lines_next(lines));) {
        line = skip_blanks(line);
        if (!is_one_of(line, "run* end*")) continue;
        is_sound &= directive_parse(arena, line, &reader.directive);
        if (same(word(&reader, 0), "run")) is_sound &= !read_run(&reader);
        reader.ended = same(word(&reader, 0), "end");
    }
    return is_sound && reader.ended;
}
