#include "tests/unit/test.h"

#include "difftool/capture/jar.h"

// A launcher script, the directory of one entry with an extra field, and the end with a comment.
static const char jar[] = "#!/bin/sh\n"
                          "PK\1\2\24\3\24\0\0\0\0\0\0\0\41\0\x78\x56\x34\x12\0\0\0\0\0\0\0\0"
                          "\11\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0a/K.class??"
                          "PK\5\6\0\0\0\0\1\0\1\0\x39\0\0\0\0\0\0\0\2\0hi";
enum { JAR_BYTES = sizeof jar - 1 };

TEST(a_jar_is_listed_with_its_checksums) {
    JarEntries entries = {0};
    ck_assert(jar_list(test_arena, (const uint8_t *)jar, JAR_BYTES, &entries));
    ck_assert_int_eq(entries.count, 1);
    ck_assert_str_eq(entries.items[0].path, "a/K.class");
    ck_assert_uint_eq(entries.items[0].crc, 0x12345678);
}

TEST(a_jar_that_is_cut_short_is_refused) {
    for (size_t size = 0; size < JAR_BYTES; size++)
        ck_assert(!jar_list(test_arena, (const uint8_t *)jar, size, &(JarEntries){0}));
}

TEST(a_damaged_jar_is_refused_or_still_has_its_one_entry) {
    for (size_t at = 0; at < JAR_BYTES; at++) {
        uint8_t damaged[JAR_BYTES];
        memcpy(damaged, jar, JAR_BYTES);
        damaged[at] ^= 0xff;
        JarEntries entries = {0};
        if (jar_list(test_arena, damaged, JAR_BYTES, &entries)) ck_assert_int_eq(entries.count, 1);
    }
}
