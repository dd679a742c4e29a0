// A remark for each source loop: its parts, its pace, and which accesses are still checked.
#include "difftool/explain/explainer.h"

#include "difftool/explain/obstacles.h"
#include "difftool/source/java_text.h"
#include "normalizer/names.h"

// "a", "a and b", "a, b and c"
static const char *list_in_words(Arena *arena, const Strings *items) {
    Text text = text_new(arena);
    for (int i = 0; i < items->count; i++) {
        if (i) text_add(&text, i + 1 == items->count ? " and " : ", ");
        text_add(&text, items->items[i]);
    }
    return text.data;
}

static const char *describe_split(Arena *arena, const Method *method, const SourceLoop *loop) {
    int counts[PART_OUTER + 1] = {0};
    vec_each (part, loop->parts) counts[method->machine_loops[*part].part]++;
    Strings parts = {0};
    for (LoopPart part = PART_PRE; part <= PART_POST; part++) {
        if (counts[part]) vec_push(arena, parts, loop_part_name(part));
    }
    const char *split =
        parts.count > 1 ? arena_format(arena, "%s loop", list_in_words(arena, &parts)) : "one loop";
    if (loop->versions < 2) return split;
    bool is_mixed = loop->vector_versions && loop->vector_versions < loop->versions;
    return arena_format(
        arena, "%s, in %d versions%s", split, loop->versions,
        is_mixed ? arena_format(arena, ", %d of them vectorized", loop->vector_versions) : "");
}

// Only the programmer's own, since those inside the JDK have no name on the page.
static bool is_array_access(const Decision *decision) {
    bool is_access =
        decision->kind == DECISION_ARRAY_LOAD || decision->kind == DECISION_ARRAY_STORE;
    return is_access && site_in_user_code(decision->site) == decision->site;
}

// The innermost loop that covers the site, which comes last among those that do.
static bool is_directly_in(const Method *method, const SourceLoop *loop, const Site *site) {
    const SourceLoop *innermost = NULL;
    vec_each (candidate, method->loops) {
        if (source_loop_covers(candidate, site) || sites_contain(&candidate->checks, site))
            innermost = candidate;
    }
    return innermost == loop;
}

// "ints", if the loop's arrays are all of one type.
static const char *unit_of(Arena *arena, const Method *method, const SourceLoop *loop) {
    Strings types = {0};
    vec_each (decision, method->body->decisions) {
        if (is_array_access(decision) && is_directly_in(method, loop, decision->site))
            strings_add_once(arena, &types, decision->subject);
    }
    bool steps_by_one = method->graph.loops.items[loop->main].stride == loop->unrolling;
    return types.count == 1 && steps_by_one ? types.items[0] : "iteration";
}

static const char *describe_pace(Arena *arena, const Method *method, const SourceLoop *loop) {
    const char *subject = loop->parts.count > 1 ? "the main loop" : "it";
    const char *width = loop->vector_bits
                            ? arena_format(arena, " in %d-bit vectors", loop->vector_bits)
                            : ", not vectorized";
    // An excerpt may lack the loops whose strides would tell.
    long long stride = method->graph.loops.items[loop->main].stride;
    if (method->missing && !loop->unrolling && stride > 1)
        return arena_format(arena, "%s moves its counter by %lld a pass%s", subject, stride, width);
    if (loop->unrolling < 2)
        return loop->vector_bits ? arena_format(arena, "%s works%s", subject, width)
                                 : "not unrolled, not vectorized";
    return arena_format(arena, "%s does %lld %ss a pass%s", subject, (long long)loop->unrolling,
                        unit_of(arena, method, loop), width);
}

// Only C2 is known well enough to say why. Returns NULL where the code does not show it.
static const char *explain_obstacle(Explainer *explainer, Tracer **tracer, const SourceLoop *loop) {
    const Body *body = explainer->method->body;
    if (loop->vector_bits || !is_one_of(body->compiler, "c2 " COMPILER_UNKNOWN)) return NULL;
    if (!*tracer) *tracer = tracer_new(explainer->arena, explainer->method);
    Obstacles obstacles = loop_obstacles(*tracer, loop);
    return obstacles.count ? obstacle_in_words(explainer->arena, body->vm, obstacles.items) : NULL;
}

static void describe_checks(const Explainer *explainer, const SourceLoop *loop, Strings *clauses) {
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    // The store of `counts[k]++` needs no check after its load, but they are one to the reader.
    Strings checked = {0}, hoisted = {0};
    vec_each (site, loop->checks)
        vec_push(arena, checked, source_name_of_access(arena, explainer->sources, method, *site));
    vec_each (decision, method->body->decisions) {
        const Site *site = decision->site;
        if (!is_array_access(decision) || !is_directly_in(method, loop, decision->site) ||
            sites_contain(&loop->checks, site))
            continue;
        const char *name = source_name_of_access(arena, explainer->sources, method, site);
        if (same(name, UNNAMED_ACCESS) || strings_contain(&checked, name)) continue;
        strings_add_once(arena, &hoisted, name);
    }
    // A check that has no name may be any of those.
    if (hoisted.count && !strings_contain(&checked, UNNAMED_ACCESS))
        vec_push(arena, *clauses,
                 arena_format(arena, "bounds check%s on %s hoisted or removed",
                              plural(hoisted.count), list_in_words(arena, &hoisted)));
    for (int i = 0; i < checked.count; i++)
        vec_push(arena, *clauses,
                 arena_format(arena, "%s still checked, line %d", checked.items[i],
                              site_user_line(loop->checks.items[i])));
}

static const char *describe_endless(const Explainer *explainer, const SourceLoop *loop) {
    const Site *site = loop->site;
    const char *line = site ? sources_line(explainer->sources, site->method, site->line) : NULL;
    const char *condition = source_while_condition(explainer->arena, line);
    if (!condition) return "an endless loop: no branch leaves it, so it tests no condition again";
    return arena_format(explainer->arena,
                        "an endless loop: it never reads `%s` again, so another thread cannot end "
                        "it unless the field is volatile",
                        condition);
}

static void explain_loop(Explainer *explainer, Tracer **tracer, const SourceLoop *loop) {
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    Strings clauses = {0};
    if (method->is_hot_regions && method_heat(method, loop) > 0)
        vec_push(arena, clauses,
                 arena_format(arena, "%.2f%% of the samples", method_heat(method, loop)));
    if (method->body->is_sampled)
        vec_push(arena, clauses,
                 arena_format(arena, "%.1f%% of the time", method_heat(method, loop)));
    const char *split = describe_split(arena, method, loop),
               *pace = describe_pace(arena, method, loop);
    const char *obstacle = explain_obstacle(explainer, tracer, loop);
    vec_push(arena, clauses,
             loop_is_inside_jdk(loop)
                 ? arena_format(arena, "in %s, %s", name_without_package(loop->site->method), split)
                 : split);
    vec_push(arena, clauses, obstacle ? arena_format(arena, "%s (%s)", pace, obstacle) : pace);
    if (loop->is_endless) vec_push(arena, clauses, describe_endless(explainer, loop));
    describe_checks(explainer, loop, &clauses);
    if (loop->spills)
        vec_push(arena, clauses,
                 arena_format(arena, "%d spill%s or reload%s a pass", loop->spills,
                              plural(loop->spills), plural(loop->spills)));
    describe_loop_cost(arena, method, explainer->estimates, loop, &clauses);
    int depth = 0;
    for (int parent = loop->parent; parent != NONE; parent = method->loops.items[parent].parent)
        depth++;
    const char *margin = loop->vector_bits
                             ? arena_format(arena, "%d-bit vector loop", loop->vector_bits)
                             : "scalar loop";
    if (loop->unrolling > 1)
        margin = arena_format(arena, "%s, %lld a pass", margin, (long long)loop->unrolling);
    add_remark(explainer, TOPIC_LOOPS, loop->site, depth, strings_join(arena, &clauses, "; "),
               margin);
    vec_each (site, loop->checks)
        add_remark(explainer, TOPIC_LOOPS, *site, depth, NULL,
                   arena_format(arena, "%s checked",
                                source_name_of_access(arena, explainer->sources, method, *site)));
}

static void explain_outside_loops(Explainer *explainer) {
    Arena *arena = explainer->arena;
    const Method *method = explainer->method;
    const Insn *vector = method->loose_vector;
    const Site *site = vector ? method_site_of(method, vector) : NULL;
    const char *code =
        vector ? arena_format(arena, "%d-bit vector code", vector->vector_bits) : NULL;
    if (method->cut_loop) {
        const char *text = "only a part of a loop is shown, without its head";
        if (code) text = arena_format(arena, "%s; there is %s", text, code);
        add_remark(explainer, TOPIC_LOOPS, site, 0, text, code);
    } else if (code) {
        const char *text = arena_format(arena, "%s outside any loop%s", code,
                                        method->missing ? " that is shown" : "");
        add_remark(explainer, TOPIC_LOOPS, site, 0, text, code);
    }
}

void explain_loops(Explainer *explainer) {
    Tracer *tracer = NULL; // until a loop is scalar
    vec_each (loop, explainer->method->loops) explain_loop(explainer, &tracer, loop);
    explain_outside_loops(explainer);
}
