// The operations that SuperWord lacks in some release, or on some processor. The sources are
// VectorNode::opcode, ReductionNode::opcode, SuperWord::implemented and each architecture's
// Matcher::match_rule_supported_vector.
#include "normalizer/names.h"
#include "normalizer/obstacles/survey.h"

enum {
    NEEDS_AVX512 = 1,
    NEEDS_SVE = 2,
    // Where a release that lacks it has it after all.
    HAD_ON_AARCH64 = 4,
    HAD_WITH_AVX512 = 8,
};

typedef struct {
    const char *operations; // intrinsics, conversions as the bytecode names them, and our own names
    const char *title;      // NULL for an intrinsic, which has its method's name
    int lacked_until;       // the last release that is known to lack it; 0 if none does
    int traits;
} Support;

// The first row that fits counts.
static const Support table[] = {
    {"i2f i2d", "a conversion from int to floating point", JDK_17},
    {"l2f", "a conversion from long to float", JDK_17, NEEDS_AVX512 | NEEDS_SVE},
    {"l2d", "a conversion from long to double", JDK_17, NEEDS_AVX512},
    {"f2i", "a conversion from float to int", JDK_17},
    {"d2i", "a conversion from double to int", JDK_17, NEEDS_SVE},
    {"f2l d2l", "a conversion from floating point to long", JDK_17, NEEDS_AVX512},
    {"f2d d2f", "a conversion between float and double", JDK_17},
    {"select", "a choice by a condition", JDK_25},
    {"varying-shift", "a shift by a count that varies", JDK_25},
    {"multiply-high", "a division of longs by a constant", JDK_25},
    {"long-multiply", "a multiplication of longs", JDK_11, NEEDS_SVE | HAD_WITH_AVX512},
    {"counter", "the counter as a value", JDK_17, NEEDS_SVE},
    {"reduction", "a reduction", JDK_8},
    {"long-reduction", "a reduction of longs", JDK_8, NEEDS_SVE},
    {"long-product", "a product of longs", JDK_8, NEEDS_AVX512},
    {"long-extreme", "a minimum or maximum of longs", JDK_8, NEEDS_AVX512},
    {"_dsqrt", NULL, JDK_8},
    {"_min _max", NULL, JDK_11},
    {"_labs", NULL, 0, NEEDS_AVX512},
    {"_bitCount_i", NULL, JDK_17, HAD_ON_AARCH64 | HAD_WITH_AVX512},
    {"_numberOfLeadingZeros_l _numberOfTrailingZeros_l", NULL, JDK_17, NEEDS_SVE},
    {"_bitCount_l _numberOf* _reverseBytes_* _fsignum _dsignum", NULL, JDK_17},
    {"_roundD", NULL, 0, NEEDS_AVX512},
    {"_floatToRaw* _doubleToRaw* _floatToIntBits _doubleToLongBits _intBitsTo* _longBitsTo*", NULL,
     JDK_25},
    {"_multiplyHigh _unsignedMultiplyHigh _compareUnsigned* _floatIs* _doubleIs*", NULL, JDK_25},
    {"_compress_* _expand_*", NULL, JDK_25, HAD_ON_AARCH64 | NEEDS_SVE},
};

static bool may_have_avx512(const Body *body) {
    enum { AVX512 = 3 };
    return body->arch == ARCH_X86_64 && vm_flag_number(body->vm, "UseAVX", AVX512) >= AVX512;
}

static const char *missing_extension(const Survey *survey, const Support *support) {
    const Body *body = survey->method->body;
    if (body->arch == ARCH_AARCH64)
        return support->traits & NEEDS_SVE && survey_has_neon_only(survey) ? "SVE" : NULL;
    return support->traits & NEEDS_AVX512 && !may_have_avx512(body) ? "AVX-512" : NULL;
}

static int release_after(int release) {
    static const int releases[] = {JDK_8, JDK_11, JDK_17, JDK_21, JDK_25};
    for (int i = 0; i < COUNT_OF(releases); i++) {
        if (releases[i] > release) return releases[i];
    }
    return 0;
}

static const char *title_of(const Survey *survey, const Support *support, const char *operation) {
    vec_each (intrinsic, survey->intrinsics) {
        if (!support->title && same((*intrinsic)->reason, operation))
            return arena_format(survey->arena, "%s()", name_method_part((*intrinsic)->subject));
    }
    return support->title;
}

void survey_require(Survey *survey, Obstacles *list, const char *operation, const Site *site) {
    const Support *support = table;
    while (support < table + COUNT_OF(table) && !is_one_of(operation, support->operations))
        support++;
    if (support == table + COUNT_OF(table) || !survey_is_until(survey, JDK_25)) return;

    Obstacle obstacle = {OBSTACLE_PROCESSOR, site, title_of(survey, support, operation),
                         .extension = missing_extension(survey, support)};
    const Body *body = survey->method->body;
    bool is_exempt = (support->traits & HAD_ON_AARCH64 && body->arch == ARCH_AARCH64) ||
                     (support->traits & HAD_WITH_AVX512 && may_have_avx512(body));
    if (!is_exempt && survey_is_until(survey, support->lacked_until)) {
        obstacle.kind = OBSTACLE_RELEASE;
        // A later release is of no help if the processor lacks it too.
        obstacle.amount = obstacle.extension ? 0 : release_after(support->lacked_until);
    } else if (!obstacle.extension) {
        return;
    }
    survey_add(survey, list, obstacle);
}
