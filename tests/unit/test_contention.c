#include "tests/unit/test.h"

#include "difftool/rules/contention.h"
#include "tests/unit/built_methods.h"

#define ADD "java.util.concurrent.atomic.LongAdder::add"

// Whether a loss inside `callee` is put down to contention, when the old side called `before`.
static bool is_contention(const char *before, const char *callee, int growth, const char *jdk) {
    Built *old = built_method(), *new = built_method();
    built_decision(old, DECISION_INLINED, before, 4);
    const Site *call = built_decision(new, DECISION_INLINED, callee, 4)->site;
    new->body->bytecode_size += growth;
    if (jdk) new->vm.version = jdk;
    const Site inside = {callee, 12, 0, call};
    bool is_inside = contention_may_explain(old->body, new->body, &inside, NULL);
    ck_assert(is_inside == contention_may_explain(old->body, new->body, call, callee));
    return is_inside;
}

TEST(only_an_unchanged_call_of_concurrent_code_may_differ_by_contention) {
    ck_assert(is_contention(ADD, ADD, 0, NULL));
    ck_assert(!is_contention("java.util.concurrent.atomic.AtomicLong::lazySet", ADD, 0, NULL));
    ck_assert(!is_contention(ADD, ADD, 5, NULL));
    ck_assert(!is_contention(ADD, ADD, 0, "25.0.2"));
    ck_assert(!is_contention("java.util.HashMap::get", "java.util.HashMap::get", 0, NULL));
}
