#include "difftool/compare/comparison.h"

// In a tiny method a few instructions are a large share, and no news.
enum { LEAST_GROWTH = 32 };

void rule_code_growth(const Way *way) {
    int small = way->better->method->hot_instructions, large = way->worse->method->hot_instructions;
    if (large - small < LEAST_GROWTH ||
        (large - small) * 100LL < (long long)small * way->comparison->policy->growth_percent)
        return;
    const char *message =
        way->improving
            ? arena_format(way->arena, "the code that runs shrank from %d to %d instructions",
                           large, small)
            : arena_format(way->arena, "the code that runs grew from %d to %d instructions", small,
                           large);
    Finding *finding = way_report(way, (Loss){RULE_CODE_GROWTH, "size", message});
    int before = way->better->method->body->bytecode_size,
        after = way->worse->method->body->bytecode_size;
    if (after > before)
        finding_add_cause(way, finding, "the method grew from %d to %d bytes of bytecode", before,
                          after);
}
