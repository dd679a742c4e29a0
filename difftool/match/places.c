// Tells which of several like sites on one side is the one that the other side had. An edit moves
// the bytecodes after it, so a site that was not edited keeps its distance from one end of its
// method; and it keeps its distance from the calls and array accesses next to it.
#include "difftool/match/loops.h"

#include <xxhash.h>

// By inlined copy of a method, and then by bytecode.
static int compare_sites(const Site *a, const Site *b) {
    if (a->caller != b->caller) return (uintptr_t)a->caller < (uintptr_t)b->caller ? -1 : 1;
    return (a->bci > b->bci) - (a->bci < b->bci);
}

static int compare_landmarks(const void *left, const void *right) {
    const Decision *a = *(const Decision *const *)left, *b = *(const Decision *const *)right;
    int order = compare_sites(a->site, b->site);
    return order ? order : (a > b) - (a < b);
}

void side_index_landmarks(Arena *arena, Side *side) {
    vec_each (decision, side->method->body->decisions) {
        bool is_access =
            decision->kind == DECISION_ARRAY_LOAD || decision->kind == DECISION_ARRAY_STORE;
        if (decision->site && (is_access || decision_is_call(decision)))
            vec_push(arena, side->landmarks, decision);
    }
    vec_sort(side->landmarks, compare_landmarks);
}

// The index of the first landmark that is not before the site.
static int landmark_from(const Side *side, const Site *site) {
    int low = 0, high = side->landmarks.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_sites(side->landmarks.items[middle]->site, site) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int bytecode_size_at(const Side *side, const Site *site) {
    if (!site->caller) return side->method->body->bytecode_size;
    const Decision *inlined = method_decision_at(side->method, site->caller, DECISION_INLINED);
    return inlined ? inlined->bytes : 0;
}

static uint64_t distance_to_edge(const Side *side, const Site *site, bool is_end) {
    return (uint64_t)(is_end ? bytecode_size_at(side, site) - site->bci : site->bci);
}

// What the nearest landmark before or after the site is, and how far away.
static uint64_t neighbour_of(const Side *side, const Site *site, bool is_after) {
    Site next = {.bci = site->bci + 1, .caller = site->caller};
    int index = is_after ? landmark_from(side, &next) : landmark_from(side, site) - 1;
    if (index < 0 || index >= side->landmarks.count) return distance_to_edge(side, site, is_after);
    const Decision *landmark = side->landmarks.items[index];
    if (landmark->site->caller != site->caller) return distance_to_edge(side, site, is_after);
    const char *subject = landmark->subject ? landmark->subject : "";
    return XXH3_64bits_withSeed(subject, strlen(subject),
                                (uint64_t)(landmark->site->bci - site->bci));
}

uint64_t side_place_of(const Side *side, const Site *site, PlaceTrait trait) {
    if (!site) return 0;
    uint64_t traits[] = {trait, 0, 0};
    if (trait == PLACE_BETWEEN || trait == PLACE_AFTER) traits[1] = neighbour_of(side, site, false);
    if (trait == PLACE_BETWEEN || trait == PLACE_BEFORE) traits[2] = neighbour_of(side, site, true);
    if (trait == PLACE_FROM_START) traits[1] = distance_to_edge(side, site, false);
    if (trait == PLACE_FROM_END) traits[1] = distance_to_edge(side, site, true);
    // The compiled method itself may have been renamed.
    const char *method = site->caller ? site->method : "";
    return XXH3_64bits_withSeed(method, strlen(method), XXH3_64bits(traits, sizeof traits));
}
