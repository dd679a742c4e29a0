#include "difftool/model/snapshot.h"

#include "difftool/model/pattern.h"
#include "normalizer/names.h"

const char *case_parameters(const char *case_name) {
    for (const char *slash = case_name; (slash = strchr(slash, '/')); slash++) {
        const char *part = slash + 1;
        if (part[strcspn(part, "/=")] == '=') return part;
    }
    return NULL;
}

bool body_is_of(const Body *body, const char *name, const char *signature) {
    return same(body->name, name) && same(body->signature, signature);
}

static int compare_method(const Body *body, const char *name, const char *signature) {
    int order = strcmp(body->name, name);
    return order ? order : strcmp(body->signature, signature);
}

int body_compare(const Body *a, const Body *b) {
    int order = compare_method(a, b->name, b->signature);
    if (order) return order;
    return a->osr != b->osr ? a->osr - b->osr
                            : (a->osr_bci > b->osr_bci) - (a->osr_bci < b->osr_bci);
}

static int compare_entries(const void *a, const void *b) {
    return body_compare(((const Entry *)a)->body, ((const Entry *)b)->body);
}

void snapshot_add_latest(Arena *arena, Snapshot *snapshot, const Bodies *bodies) {
    Arena scratch = {0};
    Map seen = {0};
    for (int i = bodies->count - 1; i >= 0; i--) {
        Body *body = bodies->items[i];
        const char *key = arena_format(&scratch, "%s%s %d", body->name, body->signature,
                                       body->osr ? body->osr_bci : NO_BCI);
        if (!map_get(&seen, key)) vec_push(arena, snapshot->entries, (Entry){.body = body});
        map_put(&scratch, &seen, key, body);
    }
    arena_free(&scratch);
    vec_sort(snapshot->entries, compare_entries);
}

static bool is_first(const Snapshot *snapshot, const Entry *entry) {
    return entry == snapshot->entries.items ||
           !body_is_of(entry[-1].body, entry->body->name, entry->body->signature);
}

EntryList snapshot_chosen(Arena *arena, const Snapshot *snapshot) {
    EntryList chosen = {0};
    vec_each (entry, snapshot->entries) {
        if (entry->chosen && is_first(snapshot, entry)) vec_push(arena, chosen, entry);
    }
    return chosen;
}

const Entry *snapshot_entry(const Snapshot *snapshot, const char *name, const char *signature) {
    int low = 0, high = snapshot->entries.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_method(snapshot->entries.items[middle].body, name, signature) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < snapshot->entries.count &&
                   body_is_of(snapshot->entries.items[low].body, name, signature)
               ? &snapshot->entries.items[low]
               : NULL;
}

const Gap *snapshot_gap(const Snapshot *snapshot, const char *name, const char *signature) {
    vec_each (gap, snapshot->gaps) {
        if (same(gap->name, name) && same(gap->signature, signature)) return gap;
    }
    return NULL;
}

EntryList snapshot_callees(Arena *arena, const Snapshot *snapshot, const char *name,
                           const char *signature, bool is_virtual) {
    EntryList found = {0};
    const Entry *exact = signature ? snapshot_entry(snapshot, name, signature) : NULL;
    if (exact) vec_push(arena, found, exact);
    if (signature && !is_virtual) return found;
    vec_each (entry, snapshot->entries) {
        const Body *body = entry->body;
        if (entry == exact || !is_first(snapshot, entry) ||
            (signature && !same(body->signature, signature)))
            continue;
        if (same(name_method_part(body->name), name_method_part(name)))
            vec_push(arena, found, entry);
    }
    return found;
}

static bool is_named(const Strings *patterns, const char *name, const char *signature) {
    vec_each (pattern, *patterns) {
        if (pattern_names_a_method(*pattern) && pattern_matches(*pattern, name, signature))
            return true;
    }
    return false;
}

static bool has_body_for(const Snapshot *snapshot, const char *pattern) {
    vec_each (entry, snapshot->entries) {
        if (pattern_matches(pattern, entry->body->name, entry->body->signature)) return true;
    }
    return false;
}

// A pattern is satisfied by any one compiled method, so a cold overload or constructor is no fault.
static bool is_demanded(const Snapshot *snapshot, const Strings *patterns, const Gap *gap) {
    vec_each (pattern, *patterns) {
        if (pattern_matches(*pattern, gap->name, gap->signature) &&
            !has_body_for(snapshot, *pattern))
            return true;
    }
    return false;
}

void snapshot_choose(Snapshot *snapshot, const Strings *patterns) {
    if (!patterns->count) return;
    vec_each (entry, snapshot->entries) {
        entry->chosen = patterns_match(patterns, entry->body->name, entry->body->signature);
        entry->named =
            entry->chosen && is_named(patterns, entry->body->name, entry->body->signature);
    }
    vec_each (gap, snapshot->gaps) gap->named = is_demanded(snapshot, patterns, gap);
}

bool snapshot_knows(const Snapshot *snapshot, const char *pattern) {
    vec_each (gap, snapshot->gaps) {
        if (pattern_matches(pattern, gap->name, gap->signature)) return true;
    }
    return has_body_for(snapshot, pattern);
}

const char *snapshot_jdk_name(Arena *arena, const Snapshot *snapshot) {
    return snapshot->vm->version ? arena_format(arena, "JDK %s", snapshot->vm->version)
                                 : "an unknown JDK";
}

Strings snapshot_remarks(Arena *arena, const Snapshot *snapshot) {
    Strings remarks = {0};
    strings_append(arena, &remarks, &snapshot->remarks);
    if (snapshot->vm->release > NEWEST_KNOWN_RELEASE)
        vec_push(arena, remarks,
                 arena_format(arena,
                              "JDK %d is newer than any that this jitgate knows (%d), so it may "
                              "misread the stubs and traps in the code; upgrade jitgate",
                              snapshot->vm->release, NEWEST_KNOWN_RELEASE));
    if (!snapshot->lowered.count) return remarks;
    const char *scope = snapshot->profile.release == 8
                            ? "all methods (JDK 8 has none for one method), to reach "
                            : "";
    vec_push(arena, remarks,
             arena_format(arena,
                          "compile thresholds were lowered for %s%s, which ran too seldom for C2",
                          scope, strings_join(arena, &snapshot->lowered, ", ")));
    return remarks;
}

bool snapshot_has_chosen(const Snapshot *snapshot, const char *pattern) {
    for (int i = 0; snapshot && i < snapshot->entries.count; i++) {
        const Entry *entry = &snapshot->entries.items[i];
        if (entry->chosen && pattern_matches(pattern, entry->body->name, entry->body->signature))
            return true;
    }
    return false;
}

bool snapshot_lacks_compiler_blackholes(const Snapshot *snapshot) {
    enum { FIRST_WITH_COMPILER_BLACKHOLES = 17 };
    if (snapshot->blackhole) return same(snapshot->blackhole, BLACKHOLE_FULL);
    int release = snapshot->profile.release;
    return release && release < FIRST_WITH_COMPILER_BLACKHOLES;
}

// No sign of a change is not enough: an edit can keep a method's size, and have no source at hand.
bool snapshots_are_same_program(const Snapshot *old, const Snapshot *new) {
    if (!old->program || !same(old->program, new->program)) return false;
    if (!old->vm->version || !same(old->vm->version, new->vm->version)) return false;
    vec_each (flag, new->vm->flags) {
        if (!same(flag->value, vm_flag(old->vm, flag->name))) return false;
    }
    return strings_equal(&old->jvm_args, &new->jvm_args);
}
