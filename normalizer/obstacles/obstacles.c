#include "normalizer/obstacles/survey.h"

// C2 unrolls a body of up to LoopUnrollLimit nodes, and stops short of the iterations that the
// profile shows. So of a loop that it did not unroll, the profile tells which of the two it was.
static void survey_size(Survey *survey) {
    enum { FEW = 8, SURELY_LARGE = 32, LEAST_LARGE = 12, LONGEST_STEP = 32 };
    const Graph *graph = &survey->method->graph;
    const SourceLoop *loop = survey->loop;
    int64_t stride = graph->loops.items[loop->main].stride;
    if (!stride) return;
    if (loop->trips >= 1 && loop->trips < FEW && loop->unrolling <= FEW / 2) {
        Obstacle few = {OBSTACLE_FEW_ITERATIONS, .amount = (int64_t)(loop->trips + 0.5)};
        survey_add(survey, &survey->suspected, few);
        return;
    }
    bool is_unrolled = survey->iterations != 1 || graph->loops.items[survey->plain].stride < stride;
    if (is_unrolled || stride > LONGEST_STEP) return;
    int size = 0;
    loop_each_insn (insn, graph, loop->main) size++;
    if (size >= (loop->trips >= FEW ? LEAST_LARGE : SURELY_LARGE))
        survey_add(survey, &survey->found, (Obstacle){OBSTACLE_TOO_LARGE, .amount = size});
}

static int compare_kinds(const void *a, const void *b) {
    return (int)((const Obstacle *)a)->kind - (int)((const Obstacle *)b)->kind;
}

Obstacles loop_obstacles(Tracer *tracer, const SourceLoop *loop) {
    Survey survey = survey_of(tracer, loop);
    survey_control(&survey);
    bool is_straight = !survey.found.count && method_shows_slow_paths(survey.method);
    if (!loop->children.count) {
        survey_recurrences(&survey);
        survey_indexes(&survey);
    }
    if (is_straight) {
        survey_carried(&survey);
        survey_strides(&survey);
        survey_aliasing(&survey);
        survey_operations(&survey);
        survey_size(&survey);
    }

    // Of what is only suspected, one is enough.
    Obstacles obstacles = survey.found.count ? survey.found : survey.suspected;
    vec_sort(obstacles, compare_kinds);
    if (!survey.found.count) obstacles.count = MIN_OF(obstacles.count, 1);
    return obstacles;
}
