// Replays the inputs with which the fuzzers once found a fault. The sanitizers are the judges.
#include "tests/unit/test.h"

#include "tests/fuzz/targets.h"

#include <glob.h>
#include <zlib.h>

static void replay(const FuzzTarget *target, const char *path) {
    char data[65536];
    gzFile file = gzopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    int size = gzread(file, data, sizeof data);
    ck_assert_int_eq(gzclose(file), Z_OK);
    ck_assert_int_gt(size, 0);
    target->run(test_arena, arena_copy(test_arena, data, (size_t)size), (size_t)size);
}

// Every target gets every input, since one parser's trouble is often another's.
TEST(regressions) {
    glob_t found;
    ck_assert_int_eq(glob(PROJECT_ROOT "/tests/fuzz/regressions/*.gz", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        for (const FuzzTarget *target = fuzz_targets; target->name; target++)
            replay(target, found.gl_pathv[i]);
    }
    globfree(&found);
}
