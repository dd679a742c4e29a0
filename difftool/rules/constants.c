// C2 sees through a method handle, a VarHandle or a vector species only if it is a constant. The
// calls that are left otherwise have nothing to do with the size of any callee.
#include "difftool/rules/detector.h"

#include "normalizer/names.h"

static const CauseKind not_constant = {
    "the {name} is not a constant here, so C2 cannot see what it stands for",
    "Keep the {name} in a `static final` field, and use that field directly."};

static const char *needs_constant(const char *method) {
    if (!method) return NULL;
    if (starts_with(method, "java.lang.invoke.VarHandle")) return "VarHandle";
    if (is_one_of(method,
                  "java.lang.invoke.MethodHandle::invokeBasic java.lang.invoke.Invokers::*"))
        return "method handle";
    return NULL;
}

bool cause_add_if_not_constant(const RuleRun *run, Loss *loss, const Site *site,
                               const char *callee) {
    if (!callee || !starts_with(callee, "java.lang.invoke.")) return false;
    const char *what = needs_constant(callee);
    for (const Site *frame = site; frame; frame = frame->caller) {
        if (same(needs_constant(frame->method), "VarHandle")) what = "VarHandle";
    }
    if (what) loss_add_cause(run, loss, &not_constant, (Terms){.name = what});
    return what != NULL;
}

// A call on a constant needs no profile of its receiver.
static bool has_varying_species(const Method *method) {
    vec_each (call, method->body->decisions) {
        if (!call->is_virtual || !call->receivers.count) continue;
        if (starts_with(call->subject, "jdk.incubator.vector.VectorSpecies::")) return true;
    }
    return false;
}

void cause_add_if_species_varies(const RuleRun *run, Loss *loss) {
    if (run->better->method && has_varying_species(run->better->method)) return;
    if (has_varying_species(run->worse->method))
        loss_add_cause(run, loss, &not_constant, (Terms){.name = "vector species"});
}
