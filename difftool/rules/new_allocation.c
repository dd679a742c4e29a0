#include "difftool/compare/comparison.h"

#include "normalizer/names.h"

static bool is_vector_box(const Cost *allocation) {
    for (const Site *site = allocation->site; site; site = site->caller) {
        if (name_is_vector_api(site->method)) return true;
    }
    return name_is_vector_api(allocation->subject);
}

static bool is_box(const Cost *allocation) {
    return is_one_of(allocation->subject, "java.lang.Integer java.lang.Long java.lang.Short "
                                          "java.lang.Character java.lang.Float java.lang.Double");
}

static int count_removed(const Method *method, const char *type) {
    int count = 0;
    vec_each (decision, method->body->decisions)
        count += decision->kind == DECISION_REMOVED_ALLOCATION && same(decision->subject, type);
    return count;
}

static const char *message_for(const Way *way, const Cost *allocation) {
    if (is_vector_box(allocation))
        return way->improving ? "Vector API code no longer falls back to objects"
                              : "Vector API code now falls back to objects on the heap";
    const char *type = name_in_source(allocation->subject);
    if (way->improving)
        return arena_format(way->arena, "%s is no longer allocated%s", type,
                            allocation->loop == NONE ? "" : " in a loop");
    return arena_format(way->arena, "%s is now allocated%s", type,
                        allocation->loop == NONE ? "" : " inside a loop");
}

static void add_causes(const Way *way, Finding *finding, const Cost *allocation) {
    const char *type = allocation->subject;
    if (is_vector_box(allocation)) return;
    if (is_box(allocation)) finding_add_cause(way, finding, "a primitive is boxed");
    if (count_removed(way->better->method, type) > count_removed(way->worse->method, type))
        finding_add_cause(way, finding,
                          "escape analysis removed this allocation before, and no longer does");
}

void rule_new_allocation(const Way *way) {
    Costs gained = costs_gained(way, &way->better->allocations, &way->worse->allocations);
    bool has_vector_box = false;
    vec_each (allocation, gained) {
        // One fallback makes boxes and arrays of many types, on every line that handles a vector.
        if (is_vector_box(allocation) && has_vector_box) continue;
        has_vector_box |= is_vector_box(allocation);
        const char *subject =
            is_vector_box(allocation) ? "jdk.incubator.vector" : allocation->subject;
        Finding *finding =
            way_report(way, (Loss){RULE_NEW_ALLOCATION, subject, message_for(way, allocation),
                                   .loop = side_loop(way->worse, allocation->loop),
                                   .site = allocation->site, .cost = allocation});
        add_causes(way, finding, allocation);
    }
}
