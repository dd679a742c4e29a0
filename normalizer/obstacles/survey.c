// Takes a loop apart: its bytecodes, its accesses, and what each of its stores is computed from.
#include "normalizer/obstacles/survey.h"
#include "normalizer/facts/extent.h"

// Accesses are compared in pairs. A body with more than this is far too large to unroll.
enum { MAX_ACCESSES_COMPARED = 96 };

void survey_add(Survey *survey, Obstacles *list, Obstacle obstacle) {
    vec_each (known, *list) {
        if (known->kind == obstacle.kind) return;
    }
    // An instruction that C2 moved may carry the mark of code before the loop. A call keeps its
    // own.
    if (obstacle.kind != OBSTACLE_CALL && !extent_covers(&survey->extent, obstacle.site))
        obstacle.site = NULL;
    vec_push(survey->arena, *list, obstacle);
}

// The marks in the code may miss the start of the body. The profile has the loop's test: the first
// of the branches that jump from before those marks to the nearest place after them.
static const Branch *test_of(const Method *method, const Extent *marked) {
    const Branch *test = NULL;
    vec_each (branch, method->body->branches) {
        if (!marked->frame || site_seen_from(marked->frame, branch->site) != branch->site) continue;
        if (branch->site->bci > marked->first_bci || branch->target <= marked->last_bci) continue;
        if (!test || branch->target < test->target) test = branch;
        // An `if` around the loop can end where the loop does, but runs less often.
        if (branch->target == test->target && branch->not_taken > test->not_taken) test = branch;
    }
    return test;
}

static void find_decisions(Survey *survey) {
    enum { UNMARKED_BYTES = 64 };
    const Branch *test = test_of(survey->method, &survey->extent);
    if (test) survey->extent = (Extent){test->site, test->site->bci, test->target - 1};
    Extent at_most = survey->extent;
    if (!test) at_most.first_bci -= UNMARKED_BYTES;

    survey->is_plain_java = survey->method->body->has_log && at_most.frame;
    vec_each (decision, survey->method->body->decisions) {
        if (!extent_covers(&at_most, decision->site)) continue;
        bool is_inside = extent_covers(&survey->extent, decision->site);
        if (decision->kind == DECISION_ARRAY_LOAD || decision->kind == DECISION_ARRAY_STORE) {
            if (is_inside) vec_push(survey->arena, survey->arrays, decision);
        } else if (decision->kind == DECISION_INTRINSIC) {
            if (is_inside) vec_push(survey->arena, survey->intrinsics, decision);
            // These are accesses, checks, or one instruction that is like no other.
            survey->is_plain_java &=
                is_one_of(decision->reason, "_get* _put* _Preconditions_* _dsqrt* _fma*");
        }
    }
}

static void find_stores(Survey *survey) {
    vec_each (access, survey->accesses) {
        if (!access->stores) continue;
        Values stored = {0};
        flow_each_read (use, dataflow_at(survey->tracer->flow, access->insn)) {
            if (use->via == VIA_OPERAND) vec_push(survey->arena, stored, use->value);
        }
        Result result = {access, insn_operand(access->insn, OPERAND_MEMORY)->bits,
                         loop_slice(survey->tracer, survey->plain, &stored)};
        vec_push(survey->arena, result.slice.insns, access->insn);
        vec_push(survey->arena, survey->results, result);
    }
}

// Where the trip count is a constant there may be no pre or post loop to measure against. The body
// is then known not to be unrolled if it has no more stores than the bytecode, or just its loads.
static int64_t iterations_in_plain_part(const Survey *survey) {
    const Loop *loops = survey->method->graph.loops.items;
    const SourceLoop *loop = survey->loop;
    if (loop->unrolling && loops[loop->main].stride)
        return loop->unrolling * loops[survey->plain].stride / loops[loop->main].stride;
    int stores = 0, written_stores = 0;
    vec_each (decision, survey->arrays) written_stores += (*decision)->kind == DECISION_ARRAY_STORE;
    vec_each (access, survey->accesses) stores += access->stores;
    if (stores) return stores <= written_stores;
    return survey->accesses.count && survey->accesses.count == survey->arrays.count;
}

Survey survey_of(Tracer *tracer, const SourceLoop *loop) {
    const Method *method = tracer->method;
    Survey survey = {tracer->arena, tracer, method, loop, loop_plainest_part(method, loop)};
    survey.extent = loop->extent;
    if (loop->children.count) return survey;
    find_decisions(&survey);
    survey.accesses = loop_accesses(tracer, survey.plain);
    survey.iterations = iterations_in_plain_part(&survey);
    if (survey.accesses.count > MAX_ACCESSES_COMPARED) survey.accesses.count = 0;
    find_stores(&survey);
    return survey;
}
