// Allocations that nothing on the better side accounts for.
#include "difftool/rules/detector.h"

#include "normalizer/names.h"

#define VECTOR_API "jdk.incubator.vector"
#define BOXES                                                                                      \
    "java.lang.Integer java.lang.Long java.lang.Short java.lang.Character java.lang.Float "        \
    "java.lang.Double"

static const FindingKind allocated = {"{name} is now allocated", "{name} is no longer allocated"};
static const FindingKind allocated_in_loop = {"{name} is now allocated inside a loop",
                                              "{name} is no longer allocated in a loop"};
static const FindingKind vectors_boxed = {"Vector API code now falls back to objects on the heap",
                                          "Vector API code no longer falls back to objects"};

static const GainKind more_often =
    GAIN_KIND("objects are now allocated {how_often}[ instead of {old_rate}]",
              "Allocate once and reuse the object, or keep it from escaping.");
static const GainKind larger = GAIN_KIND(
    "an allocation now takes {after} bytes or more[, instead of {from}], all of which are zeroed",
    "Allocate only as much as is needed, or reuse the buffer.");

static const CauseKind boxing = {"a primitive is boxed"};
static const CauseKind escapes = {
    "escape analysis removed this allocation before, and no longer does"};

static bool is_vector_box(const Cost *allocation) {
    for (const Site *site = allocation->site; site; site = site->caller) {
        if (name_is_vector_api(site->method)) return true;
    }
    return name_is_vector_api(allocation->subject);
}

static int count_removed(const Method *method, const char *type) {
    int count = 0;
    vec_each (decision, method->body->decisions)
        count += decision->kind == DECISION_REMOVED_ALLOCATION && same(decision->subject, type);
    return count;
}

static void detect(const RuleRun *run) {
    const Side *better = run->better, *worse = run->worse;
    Costs added = costs_added(run->arena, better, &better->allocations, worse, &worse->allocations);
    int vector_boxes = 0;
    vec_each (allocation, added) {
        const char *type = allocation->subject;
        const FindingKind *kind = allocation->loop == NONE ? &allocated : &allocated_in_loop;
        Loss loss = loss_at(run, kind, (Terms){.name = name_in_source(type)}, allocation);
        if (is_vector_box(allocation)) {
            // One fallback makes boxes and arrays of many types, on each line that has a vector.
            if (vector_boxes++) continue;
            loss.kind = &vectors_boxed;
            loss.subject = VECTOR_API;
            cause_add_if_species_varies(run, &loss);
        } else {
            cause_add_if_in_library(run, &loss);
            if (is_one_of(type, BOXES)) loss_add_cause(run, &loss, &boxing, (Terms){0});
            if (count_removed(better->method, type) > count_removed(worse->method, type))
                loss_add_cause(run, &loss, &escapes, (Terms){0});
        }
        loss_report(run, &loss);
    }
}

// What the sites alone do not show: sizes, counts, and the allocations of callees.
static void explain_gain(const RuleRun *run, const Gain *gain) {
    if (gain->kind != CHARGE_ALLOCATION) return;
    Loss loss = gain_loss(run, gain);
    bool is_larger = gain->runs[NEW] < CLEARLY_COSTLIER * gain->runs[OLD];
    if (is_larger && gain->amount[NEW] <= gain->amount[OLD]) return;
    loss.terms.after = (long long)gain->amount[NEW];
    if (gain->amount[OLD] > 0)
        loss.terms.from = arena_format(run->arena, "%.0f", gain->amount[OLD]);
    gain_report(run, is_larger ? &larger : &more_often, &loss);
}

static bool takes_type(Arena *arena, const Cost *call, const char *type) {
    const char *signature = call->decision ? call->decision->signature : "";
    if (name_is_vector_api(type))
        return name_is_vector_api(call->subject) || strstr(signature, "jdk/incubator/vector/");
    const char *descriptor = arena_format(arena, "L%s;", name_with_slashes(arena, type));
    return same(name_class_part(arena, call->subject), type) || strstr(signature, descriptor);
}

// An object escapes when it is handed to a method that is not inlined.
static bool escapes_into(Arena *arena, const Cost *call, const Cost *allocation) {
    if (is_vector_box(allocation) && takes_type(arena, call, VECTOR_API)) return true;
    return takes_type(arena, call, allocation->subject);
}

const Detector new_allocation_detector = {
    .detect = detect,
    .fix = "Keep the object from escaping, or pass its fields instead.",
    .flags = "DoEscapeAnalysis EliminateAllocations EliminateAutoBox",
    .explain_gain = explain_gain,
    .cycles_each = 14,
    .needs_slow_paths = true,
    .hinders_loop = true,
    .follows_from_call = escapes_into,
};
