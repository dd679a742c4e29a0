// The code of java.util.concurrent has a short path for a thread that is alone, and others for when
// threads meet. Which of them C2 compiles, and what it inlines there, follows from the profile, and
// so from how the threads happened to be scheduled. A loss in there says nothing about an edit if
// the program reaches that code just as it did before.
#include "difftool/rules/contention.h"

#include "normalizer/names.h"

// The size of a method's bytecode as the body knows it, or 0 if it is not part of the body.
static int bytecode_size_in(const Body *body, const char *method) {
    if (same(body->name, method)) return body->bytecode_size;
    vec_each (decision, body->decisions) {
        if (decision->kind == DECISION_INLINED && same(decision->subject, method))
            return decision->bytes;
    }
    return 0;
}

static bool is_same_chain(const Site *a, const Site *b) {
    for (; a && b; a = a->caller, b = b->caller) {
        if (a->bci != b->bci || !same(a->method, b->method)) return false;
    }
    return a == b;
}

static bool has_call(const Body *body, const Site *site, const char *callee) {
    vec_each (decision, body->decisions) {
        if (!decision_is_call(decision) || !same(decision->subject, callee)) continue;
        if (is_same_chain(decision->site, site)) return true;
    }
    return false;
}

bool contention_may_explain(const Body *old, const Body *new, const Site *site,
                            const char *callee) {
    // Go outwards to the call that the program itself makes.
    for (; site && name_is_jdk(site->method); site = site->caller) callee = site->method;
    if (!site || !callee || !starts_with(callee, "java.util.concurrent.")) return false;
    if (!same(old->vm->version, new->vm->version) || !has_call(old, site, callee)) return false;
    for (; site; site = site->caller) {
        if (bytecode_size_in(old, site->method) != bytecode_size_in(new, site->method))
            return false;
    }
    return true;
}
