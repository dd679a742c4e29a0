#include "difftool/heat/attribution.h"

#include "normalizer/canon/notes.h"
#include "normalizer/method.h"

// Finding the code at an address.

enum { PAGE_BITS = 14 };

typedef VEC(const CodeRange *) CodeRanges;

// From each page of memory to the CodeRanges that ever touched it.
static Map index_by_page(Arena *arena, const Recording *recording) {
    Map pages = {0};
    vec_each (range, recording->ranges) {
        uint64_t last = (range->start + range->size) >> PAGE_BITS;
        for (uint64_t page = range->start >> PAGE_BITS; page <= last; page++) {
            void **place = map_place(arena, &pages, &page, sizeof page);
            if (!*place) *place = NEW(arena, CodeRanges);
            vec_push(arena, *(CodeRanges *)*place, range);
        }
    }
    return pages;
}

// The JVM frees code and uses the space again, so the answer is the newest code that was there by
// then. Code can run a little before it is logged, and libraries are noticed later still; failing
// any earlier code, the first to come is taken.
static const CodeRange *range_at(const Map *pages, const SampleRecord *sample) {
    enum { CLOCK_SLACK = 3000 }; // the log counts whole milliseconds, in its start and its stamps
    uint64_t page = sample->address >> PAGE_BITS;
    const CodeRanges *candidates = map_find(pages, &page, sizeof page);
    const CodeRange *newest = NULL, *first = NULL;
    for (int i = 0; candidates && i < candidates->count; i++) {
        const CodeRange *range = candidates->items[i];
        if (sample->address - range->start >= range->size) continue;
        if (!first || range->since < first->since) first = range;
        if (range->since > sample->time + CLOCK_SLACK) continue;
        if (!newest || range->since >= newest->since) newest = range;
    }
    return newest ? newest : first;
}

void hits_add(Arena *arena, Hits *hits, const Recording *recording, Period period) {
    static const CodeRange collector = {.kind = PLACE_COLLECTOR}, unknown = {.kind = PLACE_NATIVE};
    Arena scratch = {0};
    Map pages = index_by_page(&scratch, recording);
    vec_each (sample, recording->samples) {
        double time = (double)sample->time / 1e6;
        if (time < period.from || (period.until > 0 && time > period.until)) continue;
        const CodeRange *range =
            sample->kind == RECORD_COLLECTOR ? &collector : range_at(&pages, sample);
        if (!range) range = &unknown;
        // Some hidden threads run Java code, such as finalizers, and that does count.
        bool is_java =
            range->kind == PLACE_C2 || range->kind == PLACE_C1 || range->kind == PLACE_INTERPRETER;
        if (sample->kind == RECORD_COMPILER && !is_java) continue;
        vec_push(arena, *hits, (Hit){range, sample->address, sample->amount / 1e6});
    }
    arena_free(&scratch);
}

// Adding up the places.

static int compare_places(const void *left, const void *right) {
    const Place *a = left, *b = right;
    if (a->share != b->share) return a->share < b->share ? 1 : -1;
    if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
    return strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

static const char *copy_or_null(Arena *arena, const char *text) {
    return text ? arena_string(arena, text) : NULL;
}

Heat heat_of_hits(Arena *arena, const Hits *hits) {
    Heat heat = {.samples = hits->count};
    vec_each (hit, *hits) heat.seconds += hit->seconds;
    Arena scratch = {0};
    Map by_range = {0}, by_name = {0}; // to a Place; the first only saves spelling the name
    vec_each (hit, *hits) {
        const CodeRange *range = hit->range;
        void **place =
            map_place(&scratch, &by_range, &(uintptr_t){(uintptr_t)range}, sizeof(uintptr_t));
        if (!*place) {
            const char *key =
                arena_format(&scratch, "%d %s%s", range->kind, range->name ? range->name : "",
                             range->signature ? range->signature : "");
            if (!map_get(&by_name, key)) map_put(&scratch, &by_name, key, NEW(&scratch, Place));
            Place *named = *place = map_get(&by_name, key);
            named->kind = range->kind;
            named->name = copy_or_null(arena, range->name);
            named->signature = copy_or_null(arena, range->signature);
        }
        ((Place *)*place)->share += 100 * hit->seconds / heat.seconds;
    }
    size_t position = 0;
    for (const Place *place; (place = map_next(&by_name, &position));)
        vec_push(arena, heat.places, *place);
    vec_sort(heat.places, compare_places);
    arena_free(&scratch);
    return heat;
}

// Down to instructions.

// A processor takes an interrupt once the instruction that it was waiting for has retired, so a
// sample points just past the one that took the time: at the `add` after a load that missed. At the
// start of a block there is no telling which came before, and the sample stays.
static int blamed_instruction(const Graph *graph, uint64_t address) {
    int index = insn_index_at(&graph->insns, address + 1) - 1;
    if (index <= 0) return 0;
    bool is_at_start = graph->insns.items[index].address == address; // otherwise in padding
    bool has_forerunner = graph->block_of[index - 1] == graph->block_of[index];
    if (insn_is_interruptible(&graph->insns.items[index])) return index;
    return is_at_start && has_forerunner ? index - 1 : index;
}

// `shares` is parallel to the method's instructions. The new notes say nothing but their heat, so
// the analysis comes out as before.
static void add_notes(Arena *arena, Body *body, const Method *method, const double *shares) {
    Notes merged = {0};
    int next = 0;
    vec_each (insn, method->graph.insns) {
        double share = shares[insn - method->graph.insns.items];
        if (share == 0) continue;
        while (next < body->notes.count && body->notes.items[next].address <= insn->address)
            vec_push(arena, merged, body->notes.items[next++]);
        if (!merged.count || vec_last(merged).address != insn->address)
            vec_push(arena, merged, (Note){.address = insn->address});
        vec_last(merged).heat = (float)share;
    }
    while (next < body->notes.count) vec_push(arena, merged, body->notes.items[next++]);
    body->notes = merged;
    body->is_sampled = true;
}

// A hot loop in `main` inlines the kernel that the user chose, and the kernel's own body then runs
// no more. Returns the first chosen method that the body has inlined, or NULL.
static const char *hosted_method(const Map *chosen, const Body *body) {
    vec_each (decision, body->decisions) {
        if (decision->kind == DECISION_INLINED && map_get(chosen, decision->subject))
            return decision->subject;
    }
    return NULL;
}

// The share that is in such copies.
static double hosted_share(const Map *chosen, const Method *method, const double *shares) {
    double total = 0;
    vec_each (insn, method->graph.insns) {
        double share = shares[insn - method->graph.insns.items];
        if (share == 0) continue;
        const Site *site = method_likely_site_of(method, insn);
        while (site && !map_get(chosen, site->method)) site = site->caller;
        if (site) total += share;
    }
    return total;
}

// Compile ids tell a method's bodies apart. They repeat only between the JVMs of one command.
static bool is_range_of(const CodeRange *range, const Body *body) {
    return body->address - range->start < range->size && same(range->name, body->name);
}

// Returns the share that is in inlined copies of chosen methods, as hosted_share() does.
static double add_to_body(Arena *arena, Body *body, const Hits *hits, double all_seconds,
                          const Map *chosen) {
    Arena scratch = {0};
    Error ignored; // whoever reads the body next reports it
    const Method *method = method_analyse(&scratch, body, &ignored);
    double hosted = 0;
    if (method) {
        double *shares = NEW_ARRAY(&scratch, double, method->graph.insns.count);
        vec_each (hit, *hits) {
            if (!is_range_of(hit->range, body)) continue;
            shares[blamed_instruction(&method->graph, hit->address)] +=
                100 * hit->seconds / all_seconds;
        }
        add_notes(arena, body, method, shares);
        hosted = hosted_share(chosen, method, shares);
    }
    arena_free(&scratch);
    return hosted;
}

void snapshot_add_hits(Arena *arena, Snapshot *snapshot, const Hits *hits) {
    Arena scratch = {0};
    Map by_compile_id = {0}, chosen = {0};
    vec_each (hit, *hits) {
        if (hit->range->kind != PLACE_C2) continue;
        void **place = map_place(&scratch, &by_compile_id, &hit->range->compile_id, sizeof(int));
        if (!*place) *place = NEW(&scratch, Hits);
        vec_push(&scratch, *(Hits *)*place, *hit);
    }
    vec_each (entry, snapshot->entries) {
        if (entry->chosen) map_put(&scratch, &chosen, entry->body->name, entry);
    }

    vec_each (place, snapshot->heat.places) {
        if (place->kind != PLACE_C2) continue;
        const Entry *first = snapshot_entry(snapshot, place->name, place->signature);
        if (!first) continue;
        double hosted = 0;
        for (const Entry *entry = first; entry <= &vec_last(snapshot->entries); entry++) {
            Body *body = entry->body;
            if (!body_is_of(body, place->name, place->signature)) break;
            const Hits *own = map_find(&by_compile_id, &body->compile_id, sizeof(int));
            if (!own) continue;
            hosted += add_to_body(arena, body, own, snapshot->heat.seconds, &chosen);
            if (!first->chosen && !place->hosts) place->hosts = hosted_method(&chosen, body);
        }
        place->is_gated = first->chosen || hosted > place->share / 2;
    }
    arena_free(&scratch);
}
