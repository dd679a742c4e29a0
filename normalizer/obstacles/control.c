// SuperWord takes only a counted loop whose body is one block. Anything that can leave the body,
// or that orders memory, is an obstacle in every release.
#include "normalizer/facts/facts.h"
#include "normalizer/obstacles/survey.h"

static const Cost *first_in_loop(const Survey *survey, const Costs *costs) {
    vec_each (cost, *costs) {
        if (cost->loop == survey->loop - survey->method->loops.items) return cost;
    }
    return NULL;
}

static void find_costs(Survey *survey) {
    const Method *method = survey->method;
    const Cost *call = first_in_loop(survey, &method->calls);
    if (call)
        survey_add(survey, &survey->found, (Obstacle){OBSTACLE_CALL, call->site, call->subject});
    const Cost *allocation = first_in_loop(survey, &method->allocations);
    if (allocation) survey_found(survey, OBSTACLE_ALLOCATION, allocation->insn);
    const Cost *lock = first_in_loop(survey, &method->locks);
    if (lock) survey_found(survey, OBSTACLE_SYNCHRONIZATION, lock->insn);
}

// A barrier or a conversion calls a stub too, but only on a path of its own.
static void find_fences_and_stubs(Survey *survey) {
    const Graph *graph = &survey->method->graph;
    loop_each_insn (insn, graph, survey->loop->main) {
        if (!graph_always_runs(graph, *insn_block)) continue;
        if (insn->op == OP_FENCE) survey_found(survey, OBSTACLE_SYNCHRONIZATION, insn);
        if (insn->op == OP_CALL && insn->role == ROLE_RUNTIME)
            survey_found(survey, OBSTACLE_STUB, insn);
    }
}

// One way out is the loop's own test, which is a trap too if the loop never ended while it was
// profiled.
static void find_exits(Survey *survey) {
    const Method *method = survey->method;
    const Graph *graph = &method->graph;
    int main = survey->loop->main, taken = 0, untaken = 0;
    const Insn *first_taken = NULL, *first_untaken = NULL;
    vec_each (block, graph->loops.items[main].blocks) {
        const Insn *branch = graph_last_insn(graph, *block);
        if (branch->op != OP_BRANCH) continue;
        if (graph_exits_loop(graph, main, *block)) {
            if (!taken++) first_taken = branch;
            continue;
        }
        vec_each (to, graph->blocks.items[*block].successors) {
            const Insn *trap =
                graph->blocks.items[*to].cold ? facts_failure_from(method, *to) : NULL;
            if (!trap || trap->role != ROLE_TRAP) continue;
            if (is_one_of(trap->callee, "null_check class_check bimorphic array_check speculate_*"))
                survey_found(survey, OBSTACLE_GUARD, trap);
            if (is_one_of(trap->note.bytecode, "if* lcmp fcmp* dcmp* tableswitch lookupswitch") &&
                !strstr(trap->callee, "predicate") && !untaken++)
                first_untaken = trap;
        }
    }
    if (taken > 1) survey_found(survey, OBSTACLE_EARLY_EXIT, first_taken);
    if (untaken > !taken) survey_found(survey, OBSTACLE_BRANCH, first_untaken);
}

void survey_control(Survey *survey) {
    const SourceLoop *loop = survey->loop;
    const Vm *vm = survey->method->body->vm;
    if (same(vm_flag(vm, "UseSuperWord"), "false"))
        survey_add(survey, &survey->found,
                   (Obstacle){OBSTACLE_SWITCHED_OFF, .what = "UseSuperWord"});
    find_costs(survey);
    if (loop->division) survey_found(survey, OBSTACLE_DIVISION, loop->division);
    if (loop->inner_branch) survey_found(survey, OBSTACLE_BRANCH, loop->inner_branch);
    if (loop->children.count) {
        survey_add(survey, &survey->found, (Obstacle){OBSTACLE_INNER_LOOP});
        return;
    }
    if (loop->poll) survey_add(survey, &survey->found, (Obstacle){OBSTACLE_POLL});
    if (loop->checks.count)
        survey_add(survey, &survey->found,
                   (Obstacle){OBSTACLE_BOUNDS_CHECK, loop->checks.items[0]});
    // Without its traps, a check cannot be told from an exit.
    if (!method_shows_slow_paths(survey->method)) return;
    find_fences_and_stubs(survey);
    find_exits(survey);
}
