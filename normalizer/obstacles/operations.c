// Every operation between a load and a result needs a vector form, with as many lanes as the rest.
// The compile log names the intrinsics. Their instructions would mislead, as the selection in
// Math.max does, so instructions are judged only in a loop that has none.
#include "normalizer/names.h"
#include "normalizer/obstacles/survey.h"

enum { INT_BITS = 32 };

static int count_in(const Survey *survey, const Slice *slice, ArithmeticKind kind) {
    int count = 0;
    vec_each (insn, slice->insns) count += survey_arithmetic(survey, *insn).kind == kind;
    return count;
}

// JDK 21 changes the width of lanes where the bytecode has a conversion. Bytes, shorts and chars
// become ints without one, and it has none for unsigned values.
static bool can_change_width(const Survey *survey, const Result *result, const HeapAccess *load) {
    int bits = survey_element_bits(survey, load);
    if (!survey_is_until(survey, JDK_25)) return true;
    // A sum of two products of shorts has an instruction of its own.
    if (bits == 16 && !survey_is_until(survey, JDK_11) &&
        count_in(survey, &result->slice, ARITHMETIC_MULTIPLY) > MAX_OF(survey->iterations, 1))
        return true;
    if (survey_is_until(survey, JDK_17)) return false;
    if (bits < INT_BITS && survey_arithmetic(survey, load->insn).is_unsigned) return false;
    return bits > INT_BITS || result->bits > INT_BITS ||
           count_in(survey, &result->slice, ARITHMETIC_CONVERT);
}

static void check_widths(Survey *survey, const Result *result) {
    vec_each (load, survey->accesses) {
        int bits = survey_element_bits(survey, load);
        if (!bits || !result->bits || bits == result->bits || !result_reads(result, load)) continue;
        if (can_change_width(survey, result, load)) continue;
        survey_add(survey, &survey->found,
                   (Obstacle){OBSTACLE_MIXED_WIDTHS, method_site_of(survey->method, load->insn),
                              .amount = bits, .other_amount = result->bits});
    }
}

// Java computes on ints. C2 narrows that to the lanes of a byte or a short only where the upper
// bits cannot matter: for a right shift, where they are those of the element that was just loaded.
static bool shift_needs_ints(const Survey *survey, const Insn *shift) {
    const InsnFlow *flow = dataflow_at(survey->tracer->flow, shift);
    const Value *shifted = flow->read_count ? flow->reads[0].value : NULL;
    if (!shifted || shifted->kind != VALUE_DEFINED) return false;
    Arithmetic source = survey_arithmetic(survey, shifted->insn);
    if (!insn_accesses_heap(shifted->insn)) return true;
    if (source.is_unsigned || !survey_arithmetic(survey, shift).is_unsigned) return false;
    return survey_is_until(survey, JDK_17) || !insn_operand(shift, OPERAND_IMMEDIATE);
}

static bool count_varies(const Survey *survey, const Insn *shift) {
    const Value *count =
        dataflow_read(survey->tracer->flow, shift, shift->operand_count - 1, VIA_OPERAND);
    return shift->operand_count > 1 && count && count->kind != VALUE_INCOMING &&
           graph_loop_contains(&survey->method->graph, survey->plain, count->block);
}

static void check_instruction(Survey *survey, const Result *result, const Insn *insn) {
    Arithmetic arithmetic = survey_arithmetic(survey, insn);
    const Site *site = method_site_of(survey->method, insn);
    char conversion[] = {arithmetic.from, '2',
                         arithmetic_type(arithmetic.is_float, arithmetic.bits), 0};
    bool shifts_right = arithmetic.kind == ARITHMETIC_SHIFT_RIGHT;
    const char *operation = NULL;
    if (arithmetic.kind == ARITHMETIC_CONVERT) operation = conversion;
    if (arithmetic.kind == ARITHMETIC_SELECT) operation = "select";
    if (arithmetic.kind == ARITHMETIC_MULTIPLY_HIGH) operation = "multiply-high";
    if (arithmetic.kind == ARITHMETIC_MULTIPLY && !arithmetic.is_float && arithmetic.bits == 64)
        operation = "long-multiply";
    if ((shifts_right || arithmetic.kind == ARITHMETIC_SHIFT_LEFT) && count_varies(survey, insn))
        operation = "varying-shift";
    if (operation) survey_require(survey, &survey->found, operation, site);

    bool is_narrowed = result->bits && result->bits < INT_BITS && arithmetic.bits == INT_BITS;
    if (!is_narrowed || !survey_is_until(survey, JDK_25)) return;
    Obstacle needs_ints = {OBSTACLE_NEEDS_INTS, site, .amount = result->bits};
    if (shifts_right && shift_needs_ints(survey, insn)) needs_ints.what = "a right shift";
    if (arithmetic.kind == ARITHMETIC_ROTATE) needs_ints.what = "a rotation";
    if (needs_ints.what) survey_add(survey, &survey->found, needs_ints);
}

// The log also has the calls that C2 then moved out of the loop, and the code shows those that stay
// only if they kept their mark.
static void check_intrinsic(Survey *survey, const Decision *intrinsic) {
    bool is_seen = sites_contain(&survey->loop->sites, intrinsic->site);
    Obstacles *list = is_seen ? &survey->found : &survey->suspected;
    survey_require(survey, list, intrinsic->reason, intrinsic->site);

    int widest = 0;
    vec_each (result, survey->results)
        widest = MAX_OF(widest, result->store ? result->bits : INT_BITS);
    if (!widest || widest >= INT_BITS || !survey_is_until(survey, JDK_25)) return;
    bool reverses_its_lane =
        widest == 16 && is_one_of(intrinsic->reason, "_reverseBytes_s _reverseBytes_c");
    if (reverses_its_lane ||
        !is_one_of(intrinsic->reason, "_min _max _bitCount* _numberOf* _reverse* _round*"))
        return;
    const char *name = arena_format(survey->arena, "%s()", name_method_part(intrinsic->subject));
    survey_add(survey, list, (Obstacle){OBSTACLE_NEEDS_INTS, intrinsic->site, name, widest});
}

// Unsafe can store an int at every byte, which no release vectorizes whatever the value.
static bool overlaps_itself(const Result *result) {
    int64_t bytes = result->bits / 8;
    return result->store && result->store->stride < bytes && result->store->stride > -bytes;
}

void survey_operations(Survey *survey) {
    vec_each (intrinsic, survey->intrinsics) check_intrinsic(survey, *intrinsic);
    vec_each (result, survey->results) {
        if (result->store && result->store->index != INDEX_COUNTED) continue;
        check_widths(survey, result);
        vec_each (phi, result->slice.carried) {
            if (!survey_follows_counters(survey, *phi)) continue;
            survey_require(survey, &survey->found, "counter", NULL);
            // Later releases want each unrolled copy to read just the counter plus its number.
            if (survey_is_until(survey, JDK_25) && !overlaps_itself(result))
                survey_add(survey, &survey->suspected, (Obstacle){OBSTACLE_COUNTER_AS_VALUE});
        }
        vec_each (insn, result->slice.insns) {
            if (survey->is_plain_java) check_instruction(survey, result, *insn);
        }
    }
}
