#include "tests/unit/fixtures.h"

#include "normalizer/read/classfile.h"

#include <stdlib.h>

// Parses from a block of the exact size, so that the sanitizer sees a read past its end.
static bool parse(const char *bytes, int size, ClassFile *class_file) {
    uint8_t *exact = malloc((size_t)MAX_OF(size, 1));
    ck_assert_ptr_nonnull(exact);
    memcpy(exact, bytes, (size_t)size);
    *class_file = (ClassFile){0};
    bool parsed = classfile_parse(test_arena, exact, (size_t)size, class_file);
    free(exact);
    return parsed;
}

TEST(methods_and_their_lines) {
    Text file = fixture_file("Kernels.class.gz");
    ClassFile kernels;
    ck_assert(parse(file.data, file.length, &kernels));
    ck_assert_str_eq(kernels.name, "Kernels");
    ck_assert_str_eq(kernels.source_file, "Kernels.java");
    ck_assert_int_eq(kernels.methods.count, 11);
    const ClassMethod *constructor = &kernels.methods.items[0], *add = constructor + 1;
    ck_assert_str_eq(add->name, "Kernels::add");
    ck_assert_str_eq(add->signature, "([I[I)V");
    ck_assert(add->is_direct && !constructor->is_direct);
    ck_assert_int_eq(add->bytecode_size, fixture_method(JDK_8, "add")->body->bytecode_size);
    ck_assert_int_eq(classfile_line(add, 7), 12);
    ck_assert_int_eq(classfile_line(add, 8), 13);
    ck_assert_int_eq(classfile_line(add, add->bytecode_size - 1), 15);
}

TEST(a_cut_file_is_refused) {
    Text file = fixture_file("Kernels.class.gz");
    for (int size = 0; size < file.length; size++)
        ck_assert_msg(!parse(file.data, size, &(ClassFile){0}), "took %d bytes", size);
}

TEST(a_damaged_file_is_refused_or_has_all_its_names) {
    Text file = fixture_file("Kernels.class.gz");
    for (int at = 0; at < file.length; at++) {
        ClassFile damaged;
        file.data[at] = (char)~file.data[at];
        if (parse(file.data, file.length, &damaged)) {
            ck_assert(at >= 4 && damaged.name);
            vec_each (method, damaged.methods) ck_assert(method->name && method->signature);
        }
        file.data[at] = (char)~file.data[at];
    }
}
