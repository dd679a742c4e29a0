// A vector is loaded from, and stored to, neighbouring elements, for several iterations at once. So
// each access must move by one element, and no iteration may need what a near one stored. Until
// JDK 26, C2 takes any two arrays of one type to be the same array, even one that is new.
#include "normalizer/obstacles/survey.h"

#include <stdlib.h>

// Larger distances and strides are not looked at, which also keeps the arithmetic in range.
enum { FURTHEST = 1 << 20 };
enum { SHORTEST_VECTOR_BITS = 32 };

static int bits_of_type(const char *type) {
    if (is_one_of(type, "long double")) return 64;
    if (is_one_of(type, "char short")) return 16;
    return same(type, "byte") ? 8 : 32;
}

// C2 loads only the low byte for `(byte) ints[i]`, which would look like a stride of four.
int survey_element_bits(const Survey *survey, const HeapAccess *access) {
    int bits = insn_operand(access->insn, OPERAND_MEMORY)->bits, wider = 0;
    bool is_declared = false;
    vec_each (decision, survey->arrays) {
        if ((*decision)->kind != DECISION_ARRAY_LOAD) continue;
        int declared = bits_of_type((*decision)->subject);
        int64_t dense = declared / 8 * survey->iterations;
        is_declared |= declared == bits;
        if (declared > bits && (access->stride == dense || access->stride == -dense))
            wider = declared;
    }
    if (access->stores || !wider || !survey->iterations) return bits;
    return is_declared ? 0 : wider;
}

static bool is_near(int64_t bytes) { return bytes > -FURTHEST && bytes < FURTHEST; }

static bool is_counted(const HeapAccess *access) {
    return access->index == INDEX_COUNTED && !access->object_varies && is_near(access->stride) &&
           is_near(access->offset.constant);
}

// Whether their indexes differ by a constant, whichever arrays they are in.
static bool move_together(const HeapAccess *a, const HeapAccess *b) {
    HeapAccess in_same_array = *b;
    in_same_array.object = a->object;
    return is_counted(a) && is_counted(b) && accesses_are_comparable(a, &in_same_array);
}

// The code shows only the size of an element. That is enough if the log has one type of that size.
static bool may_be_one_array(const Survey *survey, const HeapAccess *a, const HeapAccess *b) {
    int bits = survey_element_bits(survey, a);
    if (!bits || bits != survey_element_bits(survey, b)) return false;
    if (a->object == b->object) return true;
    if (a->place->kind != ORIGIN_ELEMENT || b->place->kind != ORIGIN_ELEMENT) return false;
    if (a->place->type && b->place->type) return same(a->place->type, b->place->type);
    const char *only = NULL;
    vec_each (decision, survey->arrays) {
        const char *type = (*decision)->subject;
        if (bits_of_type(type) != bits) continue;
        if (only && !same(only, type)) return false;
        only = type;
    }
    return only;
}

static int vector_bytes(const Survey *survey) {
    enum { SMALLEST = 16, LARGEST = 256 };
    int bytes = vm_flag_number(survey->method->body->vm, "MaxVectorSize", SMALLEST);
    return MIN_OF(MAX_OF(bytes, SMALLEST), LARGEST);
}

// How many iterations after the store the load reads the same element; 0 if it never does.
static int64_t distance_of(const Survey *survey, const HeapAccess *store, const HeapAccess *load) {
    if (!move_together(store, load) || !may_be_one_array(survey, store, load)) return 0;
    int64_t bytes = store->offset.constant - load->offset.constant;
    int64_t step = store->stride / MAX_OF(survey->iterations, 1);
    // In code that is unrolled by an unknown factor, only the neighbour is sure.
    if (!survey->iterations) step = survey_element_bits(survey, store) / (step < 0 ? -8 : 8);
    if (!step || bytes % step) return 0;
    return survey->iterations || bytes == step ? MAX_OF(bytes / step, 0) : 0;
}

// At a distance of one there is no way round, and a whole number of vectors is no obstacle. Between
// those, releases after 21 use shorter vectors that fit.
static void add_recurrence(Survey *survey, const HeapAccess *store, const HeapAccess *load) {
    int64_t distance = distance_of(survey, store, load);
    if (!distance) return;
    Obstacle obstacle = {OBSTACLE_RECURRENCE, method_site_of(survey->method, store->insn),
                         .amount = distance};
    if (store->object != load->object) {
        if (!survey_is_until(survey, JDK_25)) return;
        obstacle.kind = OBSTACLE_ALIASING;
    }
    int64_t bits = survey_element_bits(survey, store);
    int64_t lanes = MAX_OF(vector_bytes(survey) * INT64_C(8) / bits, 1);
    if (distance == 1) survey_add(survey, &survey->found, obstacle);
    bool fits_short_vector = !(distance & (distance - 1)) && !survey_is_until(survey, JDK_21) &&
                             distance * bits >= SHORTEST_VECTOR_BITS;
    if (distance % lanes && distance < 2 * lanes && !fits_short_vector)
        survey_add(survey, &survey->suspected, obstacle);
}

void survey_recurrences(Survey *survey) {
    vec_each (result, survey->results) {
        vec_each (load, survey->accesses) {
            if (result_reads(result, load)) add_recurrence(survey, result->store, load);
        }
    }
    // Unrolling hands a stored value straight to a later iteration, which settles the matter.
    const Insn *store = survey->loop->carried_store;
    if (!store) return;
    Obstacle seen = {OBSTACLE_RECURRENCE, store->note.site};
    vec_each (suspect, survey->suspected) {
        if (suspect->kind == OBSTACLE_RECURRENCE) seen = *suspect;
    }
    survey_add(survey, &survey->found, seen);
}

void survey_indexes(Survey *survey) {
    vec_each (decision, survey->arrays) {
        if ((*decision)->kind == DECISION_ARRAY_STORE && same((*decision)->subject, "reference"))
            survey_add(survey, &survey->found, (Obstacle){OBSTACLE_REFERENCES, (*decision)->site});
    }
    bool has_counter = false;
    int header = survey->method->graph.loops.items[survey->plain].header;
    vec_each (phi, survey->tracer->flow->phis[header])
        has_counter |= loop_step_of(survey->tracer, survey->plain, *phi) != 0;
    bool is_shown_whole = !survey->method->missing;
    if (!has_counter && !survey->method->graph.loops.items[survey->plain].stride && is_shown_whole)
        survey_add(survey, &survey->found, (Obstacle){OBSTACLE_NO_COUNTER});

    vec_each (access, survey->accesses) {
        const Origin *holder = access->place->holder;
        if (access->object_varies && holder && holder->kind == ORIGIN_ELEMENT)
            survey_found(survey, OBSTACLE_REFERENCES, access->insn);
        if (access->object_varies || access->index != INDEX_COMPUTED || !has_counter) continue;
        bool follows_counter = true;
        for (int i = 0; i < access->offset.count; i++)
            follows_counter &= survey_follows_counters(survey, access->offset.terms[i].value);
        if (follows_counter) continue;
        survey_found(survey, access->index_load ? OBSTACLE_LOADED_INDEX : OBSTACLE_COMPUTED_INDEX,
                     access->insn);
    }
}

// The neighbour may be another statement's, in this iteration or the next.
static bool has_neighbour(const Survey *survey, const HeapAccess *access, int64_t bytes) {
    vec_each (other, survey->accesses) {
        if (!is_counted(other) || !accesses_are_comparable(access, other)) continue;
        if (access->stores ? !other->stores : !other->loads) continue;
        int64_t apart = llabs(other->offset.constant - access->offset.constant);
        if (apart == bytes || llabs(llabs(access->stride) - apart) == bytes) return true;
    }
    return false;
}

static bool skips_elements(const Survey *survey, const HeapAccess *access) {
    int64_t bytes = survey_element_bits(survey, access) / 8;
    if (!is_counted(access) || !bytes || llabs(access->stride) <= bytes) return false;
    return !access->insn->moves_pair && !has_neighbour(survey, access, bytes);
}

static const HeapAccess *strided_access_of(const Survey *survey, const Result *result) {
    if (result->store && skips_elements(survey, result->store)) return result->store;
    vec_each (load, survey->accesses) {
        if (result_reads(result, load) && skips_elements(survey, load)) return load;
    }
    return NULL;
}

// One statement that skips elements would leave the others their vectors.
static void find_stride(Survey *survey) {
    const HeapAccess *first = NULL;
    vec_each (result, survey->results) {
        const HeapAccess *access = strided_access_of(survey, result);
        if (!access) return;
        if (!first) first = access;
    }
    if (!first) return;
    Obstacle obstacle = {OBSTACLE_STRIDE, method_site_of(survey->method, first->insn)};
    int64_t dense = survey->iterations * survey_element_bits(survey, first) / 8;
    if (dense && first->stride % dense == 0) obstacle.amount = llabs(first->stride) / dense;
    survey_add(survey, &survey->found, obstacle);
}

void survey_strides(Survey *survey) {
    find_stride(survey);
    vec_each (result, survey->results) {
        const HeapAccess *store = result->store;
        vec_each (load, survey->accesses) {
            if (!store || !result_reads(result, load)) continue;
            if (store->index == INDEX_FIXED)
                survey_found(survey, OBSTACLE_FIXED_STORE, store->insn);
            if (is_counted(store) && (store->stride < 0) != (load->stride < 0))
                survey_found(survey, OBSTACLE_REVERSED, store->insn);
        }
    }
}

void survey_aliasing(Survey *survey) {
    if (!survey_is_until(survey, JDK_25)) return;
    vec_each (access, survey->accesses) {
        vec_each (other, survey->accesses) {
            if (!is_counted(access) || other->index == INDEX_COMPUTED || other->object_varies)
                continue;
            if (!may_be_one_array(survey, access, other)) continue;
            if (!move_together(access, other)) {
                if (access->stores) survey_found(survey, OBSTACLE_UNKNOWN_OFFSET, access->insn);
                continue;
            }
            // These releases align one access, and drop all of its type if another is not aligned
            // with it. Statements that fill a step between them are aligned as one.
            int64_t apart = llabs(access->offset.constant - other->offset.constant);
            bool is_dense = 8 * llabs(access->stride) == survey_element_bits(survey, access);
            if (!survey_is_until(survey, JDK_21) || !is_dense || apart % vector_bytes(survey) == 0)
                continue;
            survey_add(survey, &survey->suspected, (Obstacle){OBSTACLE_UNEQUAL_OFFSETS});
        }
    }
}
