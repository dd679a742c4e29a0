// Work is counted in instructions that run, by C2's own profile. That needs no sampling, and so
// gives the same lines on a busy machine.
#include "difftool/init/hot_code.h"

#include "difftool/source/source_tree.h"
#include "difftool/work/work.h"
#include "normalizer/names.h"

static const double hot_share = 0.9;

typedef struct {
    HotPlace place;
    double work;
} Load;

typedef struct {
    Arena *arena;
    Map by_place;
    VEC(Load *) loads;
} Tally;

// How often each body runs, if every entry point has the same work.
static double *calls_by_node(Arena *arena, const Work *work) {
    int count = work->nodes.count;
    bool *is_called = NEW_ARRAY(arena, bool, count);
    vec_each (node, work->nodes) {
        vec_each (call, node->calls)
            is_called[call->callee] |= work->nodes.items[call->callee].place > node->place;
    }
    double *calls = NEW_ARRAY(arena, double, count);
    Runs *runs = NEW_ARRAY(arena, Runs, count);
    for (int entry_point = 0; entry_point < count; entry_point++) {
        const WorkNode *node = &work->nodes.items[entry_point];
        if (is_called[entry_point] || !node->entry->chosen || node->total <= 0) continue;
        work_spread(work, entry_point, runs);
        for (int i = 0; i < count; i++) calls[i] += runs[i].called * node->unit / node->total;
    }
    return calls;
}

static void add_body(Tally *tally, const Body *body, double calls) {
    Arena scratch = {0};
    const Method *method = method_analyse(&scratch, body, &(Error){0});
    for (int i = 0; method && i < method->graph.insns.count; i++) {
        const Insn *insn = &method->graph.insns.items[i];
        const Site *site = site_in_user_code(method_site_of(method, insn));
        if (!site || name_is_jdk(site->method) || name_is_hidden(site->method)) continue;
        const char *key = arena_format(&scratch, "%s:%d", site->method, site->line);
        Load *load = map_get(&tally->by_place, key);
        if (!load) {
            load = arena_copy(tally->arena, &(Load){{site->method, site->line}}, sizeof *load);
            map_put(tally->arena, &tally->by_place, key, load);
            vec_push(tally->arena, tally->loads, load);
        }
        load->work += calls * method->runs[method_block_of(method, insn)];
    }
    arena_free(&scratch);
}

// JMH calls a benchmark of a nested class "com.acme.Outer.Inner.run".
static bool holds_benchmark(Arena *arena, const SourceFile *file, const char *benchmark) {
    vec_each (name, file->classes) {
        const char *outer = arena_format(arena, "%.*s.", (int)strcspn(*name, "$"), *name);
        if (benchmark && starts_with(benchmark, outer)) return true;
    }
    return false;
}

static bool is_product(Arena *arena, const Snapshot *snapshot, const char *method,
                       const char *benchmark) {
    const char *class_name = name_class_part(arena, method);
    vec_each (file, snapshot->sources) {
        if (!strings_contain(&file->classes, class_name)) continue;
        return !file->is_library && source_is_main_code(file->path) &&
               !holds_benchmark(arena, file, benchmark);
    }
    return false;
}

static int compare_loads(const void *left, const void *right) {
    const Load *a = *(const Load *const *)left, *b = *(const Load *const *)right;
    if (a->work != b->work) return a->work < b->work ? 1 : -1;
    int order = strcmp(a->place.method, b->place.method);
    return order ? order : a->place.line - b->place.line;
}

HotPlaces hot_code_of(Arena *arena, const Snapshot *snapshot, const char *benchmark) {
    Work work = work_of(arena, snapshot, snapshot_has_profile(snapshot));
    const double *calls = calls_by_node(arena, &work);
    Tally tally = {arena};
    for (int i = 0; i < work.nodes.count; i++) {
        const WorkNode *node = &work.nodes.items[i];
        if (calls[i] > 0 && !node->is_library && node->entry->chosen)
            add_body(&tally, node->entry->body, calls[i]);
    }
    vec_sort(tally.loads, compare_loads);
    double total = 0, taken = 0;
    vec_each (load, tally.loads) total += (*load)->work;
    HotPlaces hot = {0};
    vec_each (load, tally.loads) {
        if (taken >= hot_share * total) break;
        taken += (*load)->work;
        HotPlace place = (*load)->place;
        place.is_product = is_product(arena, snapshot, place.method, benchmark);
        vec_push(arena, hot, place);
    }
    return hot;
}
