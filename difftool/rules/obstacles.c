// The causes of lost vectorization: what stands in the way of the scalar loop, and what to do then.
#include "difftool/explain/obstacles.h"
#include "difftool/rules/detector.h"

#define AT_LINE "[ (line {line})]"
#define AS_EXPLAINED "{detail}" AT_LINE

// Those without a wording have a finding or a cause of their own, under which the loss is shown.
static const CauseKind causes[OBSTACLE_KIND_COUNT] = {
    [OBSTACLE_CALL] = {"the loop calls {name}" AT_LINE
                       ", and C2 vectorizes no loop with a call in it"},
    [OBSTACLE_INNER_LOOP] = {AS_EXPLAINED},
    [OBSTACLE_RECURRENCE] = {"each iteration uses the value that an earlier one stored" AT_LINE
                             ", so they cannot run side by side"},
    [OBSTACLE_DIVISION] = {"the loop divides integers" AT_LINE
                           ", which no vector instruction does"},
    [OBSTACLE_BRANCH] = {"the loop's body branches" AT_LINE},
    [OBSTACLE_SYNCHRONIZATION] = {AS_EXPLAINED},
    [OBSTACLE_STUB] = {AS_EXPLAINED},
    [OBSTACLE_EARLY_EXIT] = {AS_EXPLAINED, "Find the end first, and then loop up to it."},
    [OBSTACLE_NO_COUNTER] = {AS_EXPLAINED, "Count with a local `int`, by a constant step."},
    [OBSTACLE_REFERENCES] = {AS_EXPLAINED, "Keep the values in an array of primitives."},
    [OBSTACLE_LOADED_INDEX] = {AS_EXPLAINED},
    [OBSTACLE_COMPUTED_INDEX] = {AS_EXPLAINED, "Lay the data out so that the counter indexes it."},
    [OBSTACLE_GUARD] = {AS_EXPLAINED, "Load the object into a local before the loop."},
    [OBSTACLE_POLL] = {"the loop polls for a safepoint in every iteration, so C2 does not treat it "
                       "as a counted loop"},
    [OBSTACLE_CARRIED] = {AS_EXPLAINED},
    [OBSTACLE_STRIDE] = {AS_EXPLAINED, "Keep the elements that the loop uses next to each other."},
    [OBSTACLE_REVERSED] = {AS_EXPLAINED, "Go through all arrays in one direction."},
    [OBSTACLE_FIXED_STORE] = {AS_EXPLAINED,
                              "Keep the value in a local, and store it after the loop."},
    [OBSTACLE_ALIASING] = {AS_EXPLAINED, "Use the same index in both arrays, or the Vector API."},
    [OBSTACLE_UNKNOWN_OFFSET] = {AS_EXPLAINED,
                                 "Use the same index in both arrays, or the Vector API."},
    [OBSTACLE_UNEQUAL_OFFSETS] = {AS_EXPLAINED,
                                  "Use the same index in both arrays, or a later JDK."},
    [OBSTACLE_MIXED_WIDTHS] = {AS_EXPLAINED, "Use one width, or convert with the Vector API."},
    [OBSTACLE_NEEDS_INTS] = {AS_EXPLAINED, "Use arrays of ints, or the Vector API."},
    [OBSTACLE_RELEASE] = {AS_EXPLAINED},
    [OBSTACLE_PROCESSOR] = {AS_EXPLAINED},
    [OBSTACLE_ORDERED] = {AS_EXPLAINED, "If the order does not matter, use the Vector API."},
    [OBSTACLE_ONLY_REDUCES] = {AS_EXPLAINED, "Reduce in the loop that computes the elements."},
    [OBSTACLE_COUNTER_AS_VALUE] = {AS_EXPLAINED,
                                   "Read the values from an array that is filled once."},
    [OBSTACLE_TOO_LARGE] = {AS_EXPLAINED, "Split the loop, or raise -XX:LoopUnrollLimit."},
    [OBSTACLE_FEW_ITERATIONS] = {AS_EXPLAINED, "Warm up with arrays of a realistic size."},
};

static bool has_kind(const Obstacles *obstacles, ObstacleKind kind) {
    vec_each (obstacle, *obstacles) {
        if (obstacle->kind == kind) return true;
    }
    return false;
}

// Only what the vector loop did not have is evidence. One change tends to bring several obstacles,
// of which the first say most.
void cause_add_obstacles(const RuleRun *run, Loss *loss) {
    enum { MAX_CAUSES = 2 };
    const Body *body = loss->loop->method->body;
    Obstacles now = loop_obstacles(loss->loop->tracer, loss->loop->facts);
    Obstacles before = loop_obstacles(loss->counterpart->tracer, loss->counterpart->facts);
    vec_each (obstacle, now) {
        const CauseKind *cause = &causes[obstacle->kind];
        if (!cause->wording || has_kind(&before, obstacle->kind)) continue;
        if (loss->causes.count == MAX_CAUSES) break;
        Terms terms = {.detail = obstacle_in_words(run->arena, body->vm, obstacle),
                       .line = site_user_line(obstacle->site)};
        if (obstacle->kind == OBSTACLE_CALL)
            terms.name = callee_title(run->arena, obstacle->what, body);
        loss_add_cause(run, loss, cause, terms);
    }
}
