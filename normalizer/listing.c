#include "normalizer/listing.h"

#include "normalizer/names.h"

#include <xxhash.h>

const char *arch_name(Arch arch) { return arch == ARCH_AARCH64 ? "aarch64" : "x86_64"; }

const char *decision_kind_name(DecisionKind kind) {
#define AS_NAME(enumerator, name) name,
    static const char *const names[] = {DECISION_KINDS(AS_NAME)};
    return names[kind];
}

const char *vm_flag(const Vm *vm, const char *name) {
    vec_each (flag, vm->flags) {
        if (same(flag->name, name)) return flag->value;
    }
    return NULL;
}

int vm_flag_number(const Vm *vm, const char *name, int fallback) {
    int value = 0;
    return parse_int(vm_flag(vm, name), &value) ? value : fallback;
}

const char *body_full_name(Arena *arena, const Body *body) {
    return arena_format(arena, "%s%s", body->name, body->signature);
}

const char *compiler_title(const char *compiler) {
    static const char *const titles[][2] = {{"c2", "C2"},
                                            {"c1", "C1"},
                                            {"jvmci", "Graal"},
                                            {"native", "A native wrapper"},
                                            {"stub", "A stub"}};
    for (int i = 0; i < COUNT_OF(titles); i++) {
        if (same(compiler, titles[i][0])) return titles[i][1];
    }
    return "An unnamed compiler";
}

bool body_is_c2(const Body *body) { return same(body->compiler, "c2"); }

uint64_t body_size(const Body *body) {
    if (!body->rows.count) return (uint64_t)body->code.count;
    return vec_last(body->rows).address + (uint64_t)vec_last(body->rows).length - body->address;
}

const Body *body_without_profile(Arena *arena, const Body *body) {
    Body *copy = arena_copy(arena, body, sizeof *body);
    copy->invocations = copy->branches.count = 0;
    copy->decisions.items =
        arena_copy(arena, body->decisions.items, (size_t)body->decisions.count * sizeof(Decision));
    vec_each (decision, copy->decisions) {
        decision->runs = 0;
        decision->times = 0;
    }
    return copy;
}

const Site *body_site(Arena *arena, Body *body, const char *method, int bci, int line,
                      const Site *caller) {
    const uint64_t key[] = {XXH3_64bits(method, strlen(method)), (uint64_t)bci, (uintptr_t)caller};
    void **place = map_place(arena, &body->sites, key, sizeof key);
    Site *site = *place;
    if (!site) {
        *place = site = NEW(arena, Site);
        *site = (Site){.method = method, .bci = bci, .caller = caller};
    }
    if (!site->line) site->line = line;
    return site;
}

int site_depth(const Site *site) {
    int depth = 0;
    for (; site; site = site->caller) depth++;
    return depth;
}

const Site *site_at_depth(const Site *site, int depth) {
    for (int extra = site_depth(site) - depth; extra > 0 && site; extra--) site = site->caller;
    return site;
}

const Site *site_seen_from(const Site *frame, const Site *site) {
    const Site *seen = site_at_depth(site, site_depth(frame));
    return seen && seen->caller == frame->caller && same(seen->method, frame->method) ? seen : NULL;
}

// javac writes an enum's values(), which clones an array, and gives it the enum's own line.
static bool is_generated(const Site *site) {
    enum { BCI_OF_CLONE = 3 };
    return name_is_hidden(site->method) ||
           (site->bci == BCI_OF_CLONE && ends_with(site->method, "::values"));
}

const Site *site_in_user_code(const Site *site) {
    while (site && site->caller && (name_is_jdk(site->method) || is_generated(site)))
        site = site->caller;
    return site;
}

bool sites_contain(const Sites *sites, const Site *site) {
    if (sites->index.count == sites->count)
        return numbering_find(&sites->index, (uintptr_t)site) >= 0;
    vec_each (item, *sites) {
        if (*item == site) return true;
    }
    return false;
}

void sites_add_once(Arena *arena, Sites *sites, const Site *site) {
    if (!site || sites_contain(sites, site)) return;
    vec_push(arena, *sites, site);
    numbering_add(arena, &sites->index, (uintptr_t)site);
}
