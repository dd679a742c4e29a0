#include "difftool/store/baseline_summary.h"

#include "difftool/text/utf8.h"
#include "normalizer/estimate/estimate.h"
#include "normalizer/names.h"

#include <inttypes.h>
#include <stdlib.h>

// What is likeliest to cost time comes first.
typedef enum { SECTION_LOOPS, SECTION_COSTS, SECTION_SIZES, SECTION_COUNT } Section;

static const char *const section_titles[] = {"Loops", "Calls, allocations and locks",
                                             "Size, and estimated cost without the calls"};

typedef struct {
    Section section;
    const char *method, *text;
    Ints runs; // those that it holds for
} Fact;

typedef struct {
    Arena *arena;
    VEC(Fact *) facts;
    Map facts_by_line;
} Summary;

// One body, while it is described.
typedef struct {
    Summary *summary;
    Arena *arena;
    const Snapshot *snapshot;
    int run;
    const Method *method;
    const char *name;
} Subject;

// A text that `texts` has several times is one fact, with a count.
static void add_facts(const Subject *subject, Section section, Strings *texts) {
    Summary *summary = subject->summary;
    strings_sort(texts);
    for (int first = 0, end = 0; first < texts->count; first = end) {
        const char *text = texts->items[first];
        while (end < texts->count && same(texts->items[end], text)) end++;
        if (end - first > 1)
            text = arena_format(subject->arena, "%s, in %d places", text, end - first);

        const char *line = arena_format(subject->arena, "%s: %s", subject->name, text);
        Fact *fact = map_get(&summary->facts_by_line, line);
        if (!fact) {
            fact = NEW(summary->arena, Fact);
            *fact = (Fact){section, arena_string(summary->arena, subject->name),
                           arena_string(summary->arena, text)};
            map_put(summary->arena, &summary->facts_by_line, line, fact);
            vec_push(summary->arena, summary->facts, fact);
        }
        if (!fact->runs.count || vec_last(fact->runs) != subject->run)
            vec_push(summary->arena, fact->runs, subject->run);
    }
}

// By its Java text, or else by its place among the loops of the method that it is written in.
static const char *loop_name(const Subject *subject, const SourceLoop *loop) {
    enum { LONGEST_QUOTE = 80 };
    Arena *arena = subject->arena;
    const Site *site = loop->site;
    if (!site) return "a loop";
    const char *owner = "";
    if (site->caller) owner = arena_format(arena, " of %s", name_without_package(site->method));

    const char *line = sources_line(&subject->snapshot->sources, site->method, site->line);
    if (line) {
        const char *quote = trimmed(arena, line, line + strlen(line) - ends_with(line, "{"));
        if (*quote && strlen(quote) <= LONGEST_QUOTE)
            return arena_format(arena, "the loop `%s`%s", quote, owner);
    }
    int ordinal = 1;
    vec_each (other, subject->method->loops) {
        const Site *place = other->site;
        ordinal += place && place->caller == site->caller && place->bci < site->bci;
    }
    return arena_format(arena, "loop %d%s", ordinal, owner);
}

static void add_loops(const Subject *subject) {
    Strings texts = {0};
    vec_each (loop, subject->method->loops) {
        Text text = text_new(subject->arena);
        text_add(&text, loop_name(subject, loop));
        if (loop->vector_bits) {
            text_format(&text, " has %d-bit vectors", loop->vector_bits);
        } else {
            text_add(&text, " is not vectorized");
        }
        if (loop->unrolling > 1)
            text_format(&text, "; unrolled %lld times", (long long)loop->unrolling);
        if (loop->checks.count)
            text_format(&text, "; %d bounds check%s", loop->checks.count,
                        plural(loop->checks.count));
        if (loop->spills) text_format(&text, "; %d spill%s", loop->spills, plural(loop->spills));
        if (loop->division) text_add(&text, "; divides");
        vec_push(subject->arena, texts, text.data);
    }
    add_facts(subject, SECTION_LOOPS, &texts);
}

static void add_costs(const Subject *subject, const char *verb, const Costs *costs) {
    Strings texts = {0};
    vec_each (cost, *costs) {
        const char *what = cost->subject ? name_without_package(cost->subject) : "something";
        if (costs == &subject->method->locks)
            what = same(cost->subject, LOCK_ATOMIC) ? "an atomic operation" : "a lock";
        vec_push(subject->arena, texts,
                 arena_format(subject->arena, "%s %s%s", verb, what,
                              cost->loop == NONE ? "" : " in a loop"));
    }
    add_facts(subject, SECTION_COSTS, &texts);
}

// With the fingerprint, a change that no other fact shows still shows here.
static void add_size(const Subject *subject) {
    Arena *arena = subject->arena;
    const Method *method = subject->method;
    Text text = text_new(arena);
    text_format(&text, "%d instructions", method->graph.insns.count);
    if (method->body->invocations) {
        const char *rounded = arena_format(arena, "%.2g", method_estimate(arena, method).cycles);
        text_format(&text, ", about %.0f cycles", strtod(rounded, NULL));
    }
    text_format(&text, ", fingerprint %06" PRIx64, method_fingerprint(method)->hash >> 40);
    const char *size = text.data;
    add_facts(subject, SECTION_SIZES, &(Strings){&size, 1});
}

// Entries are in order of name, so overloads are neighbours.
static const char *body_name(Arena *arena, const Entries *entries, const Entry *entry) {
    const Body *body = entry->body;
    const Entry *first = entry, *last = entry;
    while (first > entries->items && same(first[-1].body->name, body->name)) first--;
    while (last < &vec_last(*entries) && same(last[1].body->name, body->name)) last++;
    bool is_overloaded = !same(first->body->signature, last->body->signature);
    return arena_format(arena, "%s%s%s", name_without_package(body->name),
                        is_overloaded ? body->signature : "", body->osr ? " (OSR)" : "");
}

static bool add_entries(Summary *summary, const Snapshot *snapshot, int run, const Entries *entries,
                        Error *error) {
    vec_each (entry, *entries) {
        Arena scratch = {0};
        const Method *method = method_analyse(&scratch, entry->body, error);
        Subject subject = {summary, &scratch, snapshot,
                           run,     method,   body_name(&scratch, entries, entry)};
        // A library's code is only weighed.
        if (method && entries != &snapshot->library) {
            add_loops(&subject);
            add_costs(&subject, "calls", &method->calls);
            add_costs(&subject, "allocates", &method->allocations);
            add_costs(&subject, "has", &method->locks);
        }
        if (method) add_size(&subject);
        arena_free(&scratch);
        if (!method) return false;
    }
    return true;
}

// A fact that changes keeps its place, so that the diff shows the old beside the new.
static int compare_facts(const void *left, const void *right) {
    const Fact *a = *(Fact *const *)left, *b = *(Fact *const *)right;
    if (a->section != b->section) return (int)a->section - (int)b->section;
    if (!same(a->method, b->method)) return strcmp(a->method, b->method);
    if (a->section == SECTION_SIZES && a->runs.items[0] != b->runs.items[0])
        return a->runs.items[0] - b->runs.items[0];
    return strcmp(a->text, b->text);
}

static void write_fact(Arena *arena, Text *out, const Fact *fact, const Snapshots *runs) {
    Text line = text_new(arena);
    text_format(&line, "%s: %s", fact->method, fact->text);
    if (fact->runs.count < runs->count) {
        vec_each (run, fact->runs)
            text_format(&line, " [%s]", case_parameters(runs->items[*run]->case_name));
    }
    text_add(out, "#   ");
    utf8_add_visible(out, line.data);
    text_add_char(out, '\n');
}

bool baseline_add_summary(Text *out, const Snapshots *runs, Error *error) {
    Arena scratch = {0};
    Summary summary = {&scratch};
    bool is_whole = true;
    for (int run = 0; is_whole && run < runs->count; run++) {
        const Snapshot *snapshot = runs->items[run];
        assert(runs->count == 1 || case_parameters(snapshot->case_name));
        is_whole = add_entries(&summary, snapshot, run, &snapshot->entries, error) &&
                   add_entries(&summary, snapshot, run, &snapshot->library, error);
    }
    vec_sort(summary.facts, compare_facts);
    Section section = SECTION_COUNT;
    vec_each (fact, summary.facts) {
        if ((*fact)->section != section) {
            section = (*fact)->section;
            text_format(out, "# %s\n", section_titles[section]);
        }
        write_fact(&scratch, out, *fact, runs);
    }
    arena_free(&scratch);
    return is_whole;
}
