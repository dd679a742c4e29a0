#include "difftool/store/dump_input.h"

#include "difftool/model/pattern.h"
#include "normalizer/read/dump.h"

#define HOW_TO_DUMP                                                                                \
    "Run java with -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints "                        \
    "-XX:CompileCommand=print,CLASS::METHOD (or -XX:+PrintAssembly); JDK 8 and 11 print code "     \
    "only with hsdis. Or use `jitgate capture -o FILE WORKLOAD`, which needs neither."

typedef struct {
    const Strings *patterns;
    bool has_optimized_code;
} Filter;

static bool is_optimized(const Body *body) { return is_one_of(body->compiler, "c2 jvmci"); }

// Where there is optimized code, the rest is what ran on the way to it, unless it is hot or named.
static bool is_of_interest(const Body *body, void *context) {
    Filter *filter = context;
    filter->has_optimized_code |= is_optimized(body) && body->coverage != COVERAGE_HOT_REGIONS;
    if (is_optimized(body) || !filter->has_optimized_code) return true;
    // A paste may be anyone's code, unless it is not a method's at all.
    if (same(body->compiler, COMPILER_UNKNOWN))
        return !body->name || !starts_with(body->name, UNNAMED_CLASS);
    vec_each (pattern, *filter->patterns) {
        if (body->name && pattern_names_a_method(*pattern) &&
            pattern_matches(*pattern, body->name, body->signature))
            return true;
    }
    return body->coverage == COVERAGE_HOT_REGIONS;
}

static bool may_be_optimized(const Body *body) {
    return is_optimized(body) || same(body->compiler, COMPILER_UNKNOWN);
}

static bool shows_code(const Body *body) {
    return body->outline ? body_has_code(body) : body_size(body) > 0;
}

// A crash log repeats a body's header without its code.
static Bodies best_of_each_method(Arena *arena, const Bodies *bodies) {
    Arena scratch = {0};
    Map optimized_names = {0}, ids_with_code = {0};
    vec_each (body, *bodies) {
        if (may_be_optimized(*body))
            map_put(&scratch, &optimized_names, body_full_name(&scratch, *body), *body);
        if (shows_code(*body))
            *map_place(&scratch, &ids_with_code, &(*body)->compile_id, sizeof(int)) = *body;
    }
    Bodies best = {0};
    vec_each (item, *bodies) {
        Body *body = *item;
        bool is_superseded =
            !may_be_optimized(body) && map_get(&optimized_names, body_full_name(&scratch, body));
        bool is_repeat =
            !shows_code(body) && map_find(&ids_with_code, &body->compile_id, sizeof(int));
        if (!is_superseded && !is_repeat) vec_push(arena, best, body);
    }
    arena_free(&scratch);
    return best;
}

static Snapshot *snapshot_of(Arena *arena, const Lines *lines, const Listing *listing,
                             const Bodies *bodies) {
    bool is_cut_short = listing->is_log ? !listing->finished : listing->is_cut_short;
    Snapshot *snapshot = NEW(arena, Snapshot);
    *snapshot = (Snapshot){.origin = lines->name,
                           .case_name = vec_last(*bodies)->benchmark,
                           .vm = listing->vm,
                           .profile = profile_of(listing->vm, vec_last(*bodies)->arch),
                           .is_dump = true,
                           .lacks_code = listing->logged.count > 0,
                           .is_cut_short = is_cut_short,
                           .lacks_last_body = listing->ends_in_header,
                           .is_hot_regions = vec_last(*bodies)->coverage == COVERAGE_HOT_REGIONS};
    snapshot_add_latest(arena, snapshot, bodies);
    vec_each (entry, snapshot->entries) entry->chosen = true;
    if (is_cut_short)
        vec_push(arena, snapshot->remarks,
                 arena_format(arena, "%s is not a whole dump, so other compilations may be missing",
                              lines->name));
    return snapshot;
}

static void add_each_body(Arena *arena, const Lines *lines, const Listing *listing,
                          Snapshots *snapshots) {
    vec_each (body, listing->bodies) {
        vec_push(arena, *snapshots, snapshot_of(arena, lines, listing, &(Bodies){body, 1}));
        vec_last(*snapshots)->case_name = arena_format(arena, "body %d", snapshots->count);
        if (snapshots->count > 1) vec_last(*snapshots)->remarks.count = 0; // said once is enough
    }
}

// Two pastes of one method are a before and an after, and neither replaces the other. So where
// there are such, each paste is a case.
static void name_pastes(Arena *arena, const Bodies *bodies) {
    if (bodies->items[0]->paste == vec_last(*bodies)->paste) return;
    Arena scratch = {0};
    Map seen = {0};
    bool repeats = false;
    vec_each (item, *bodies) {
        const Body *body = *item;
        const char *key = arena_format(&scratch, "%s%s %d", body->name, body->signature, body->osr);
        const Body *earlier = map_get(&seen, key);
        repeats |= earlier && earlier->paste != body->paste && !body->benchmark;
        map_put(&scratch, &seen, key, *item);
    }
    arena_free(&scratch);
    for (int i = 0, number = 0; repeats && i < bodies->count; i++) {
        number += !i || bodies->items[i]->paste != bodies->items[i - 1]->paste;
        bodies->items[i]->benchmark = arena_format(arena, "paste %d", number);
    }
}

// JMH runs one case after another, so the bodies of each lie together.
static void add_each_case(Arena *arena, const Lines *lines, const Listing *listing, Filter *filter,
                          Snapshots *snapshots) {
    Bodies bodies = {0};
    int kept = 0;
    name_pastes(arena, &listing->bodies);
    // JDK 8 names a body's compiler only after its code, too late for the filter.
    vec_each (body, listing->bodies) is_of_interest(*body, filter);
    vec_each (body, listing->bodies) {
        if (is_of_interest(*body, filter)) vec_push(arena, bodies, *body);
        bool ends_case =
            body == &vec_last(listing->bodies) || !same(body[0]->benchmark, body[1]->benchmark);
        if (!ends_case || !bodies.count) continue;
        Bodies best = best_of_each_method(arena, &bodies);
        if (best.count) vec_push(arena, *snapshots, snapshot_of(arena, lines, listing, &best));
        kept += best.count ? vec_last(*snapshots)->entries.count : 0;
        if (best.count && snapshots->count > 1)
            vec_last(*snapshots)->remarks.count = 0; // said once
        bodies = (Bodies){0};
    }
    int total = listing->bodies.count + listing->skipped;
    if (kept < total && snapshots->count)
        vec_push(arena, snapshots->items[0]->remarks,
                 arena_format(arena,
                              "%s has %d bodies, of which %d are earlier or unoptimized code and "
                              "were left out; `jitgate explain --all-bodies` shows them",
                              lines->name, total, total - kept));
}

static bool require_code(const Lines *lines, const Listing *listing, Error *error) {
    if (listing->foreign)
        return fail(error,
                    "%s: it is from %s, and jitgate reads only HotSpot's code for x86-64 and "
                    "AArch64. Make the dump with a 64-bit OpenJDK on one of those.",
                    lines->name, listing->foreign);
    vec_each (body, listing->bodies) {
        if (shows_code(*body) || !body_has_code(*body)) return true;
    }
    return fail(error, "%s: it is not a snapshot, and %s. " HOW_TO_DUMP, lines->name,
                listing->bodies.count || listing->ends_in_header
                    ? "names compiled methods but has none of their code"
                    : "has no machine code in it");
}

static Listing read_listing(Arena *arena, Lines *lines, Filter *filter, DumpOptions options) {
    BodyFilter *wants = options.every_body ? NULL : is_of_interest;
    if (options.outlines) {
        Listing listing = dump_outline(arena, lines, wants, filter);
        if (!listing.defies_outlines) return listing;
        lines_rewind(lines);
        filter->has_optimized_code = false;
    }
    return dump_read(arena, lines, wants, filter);
}

bool dump_input_read(Arena *arena, Lines *lines, const Strings *patterns, DumpOptions options,
                     Snapshots *snapshots, Error *error) {
    Filter filter = {patterns};
    Listing listing = read_listing(arena, lines, &filter, options);
    if (listing.logged.count) {
        listing.bodies = listing.logged;
        listing.skipped = 0;
        listing.ends_in_header = false; // without a disassembler, older JDKs print only headers
    }
    if (!require_code(lines, &listing, error)) return false;
    if (options.every_body) {
        add_each_body(arena, lines, &listing, snapshots);
    } else {
        add_each_case(arena, lines, &listing, &filter, snapshots);
    }
    if (snapshots->count && listing.logged.count)
        vec_push(arena, snapshots->items[0]->remarks,
                 arena_format(arena,
                              "%s is a compile log with no machine code in it, so the code was not "
                              "seen; -XX:+PrintAssembly adds it, with hsdis before JDK 17",
                              lines->name));
    return snapshots->count ||
           fail(error, "%s: its optimized methods have no code. " HOW_TO_DUMP, lines->name);
}
