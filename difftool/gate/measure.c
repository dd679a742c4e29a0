#include "difftool/gate/measure.h"

#include "difftool/heat/heat.h"
#include "difftool/os/parallel.h"
#include "difftool/verdict/verdict.h"

// Sampling slows a program by an uneven share, so it has runs of its own, after the timed ones.
typedef struct {
    const TimedSide *side;
    Arena arena;
    const Snapshot *snapshot; // NULL if it failed
    Error error;
} Sampling;

static void sample(void *samplings, int index) {
    Sampling *sampling = (Sampling *)samplings + index;
    const TimedSide *side = sampling->side;
    sampling->snapshot =
        heat_capture(&sampling->arena, side->program, side->jdk, side->snapshot, &sampling->error);
}

void measure_give_up(Arena *arena, const char *obstacle, CaseReport *report) {
    report->timing.result = TIMING_UNCLEAR;
    case_add_note(arena, report, "timing was unclear, so the verdict is from the code alone: %s",
                  obstacle);
}

void measure_sides(Arena *arena, const TimedSide sides[SIDES], const Policy *policy,
                   bool notes_ungated, CaseReport *report) {
    if (!report->methods.count ||
        snapshots_are_same_program(sides[OLD].snapshot, sides[NEW].snapshot))
        return;
    report->timing =
        timing_compare(arena, &sides[OLD], &sides[NEW], policy->thresholds[RULE_SLOWER]);
    if (report->timing.result == TIMING_UNCLEAR)
        measure_give_up(arena, report->timing.obstacle, report);
    // What could not be timed cannot be sampled either.
    if (!timing_has_figure(&report->timing)) return;

    bool is_slower =
        report->timing.result == TIMING_SLOWER && policy->severities[RULE_SLOWER] != SEVERITY_OFF;
    Sampling samplings[SIDES] = {{&sides[OLD]}, {&sides[NEW]}};
    SideIndex first = notes_ungated ? NEW : SIDES;
    if (is_slower) first = OLD;
    parallel_for(SIDES - (int)first, SIDES, sample, samplings + first);
    const Snapshot *sampled[SIDES] = {sides[OLD].snapshot, sides[NEW].snapshot};
    for (SideIndex side = first; side < SIDES; side++) {
        arena_adopt(arena, &samplings[side].arena);
        if (samplings[side].snapshot) {
            sampled[side] = samplings[side].snapshot;
        } else {
            case_add_note(arena, report, "it is not known where the time goes: %s",
                          samplings[side].error.message);
        }
    }
    if (is_slower) compare_add_slower(arena, sampled[OLD], sampled[NEW], report);
    const char *ungated = heat_ungated_note(arena, &sampled[NEW]->heat);
    if (ungated) vec_push(arena, report->notes, ungated);
    verdict_decide(arena, &(Evidence){policy}, report);
}
