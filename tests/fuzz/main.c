// libFuzzer's way in. FUZZ_TARGET names the target.
#include "tests/fuzz/targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const FuzzTarget *target = fuzz_targets;
    while (target->name && !same(target->name, getenv("FUZZ_TARGET"))) target++;
    if (!target->name) abort();
    Arena arena = {0};
    target->run(&arena, (const char *)data, size);
    arena_free(&arena);
    return 0;
}
