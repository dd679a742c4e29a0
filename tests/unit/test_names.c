#include "tests/unit/test.h"

#include "normalizer/names.h"

TEST(generated_classes_have_stable_names) {
    static const char *const names[][2] = {
        {"a/K$$Lambda$14/1831932724", "a.K$$Lambda"},
        {"a.K$$Lambda$14/0x0000000800c01208", "a.K$$Lambda"},
        {"a/K$$Lambda$14+0x0000000800c01208", "a.K$$Lambda"},
        {"a/K$$Lambda/0x00007f3c4c000a00", "a.K$$Lambda"},
        {"a.K$$Lambda.0x000000001d040210", "a.K$$Lambda"},
        {"java/lang/invoke/LambdaForm$MH/1252169911", "java.lang.invoke.LambdaForm$MH"},
        {"java/lang/invoke/LambdaForm$DMH+0x00007f3c4c008000", "java.lang.invoke.LambdaForm$DMH"},
        {"a/K$1", "a.K$1"},
        {"a/Lambda$2", "a.Lambda$2"},
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i][0];
        ck_assert_str_eq(name_of_class(test_arena, name, name + strlen(name)), names[i][1]);
    }
}

TEST(types_are_spelled_as_in_java) {
    ck_assert_str_eq(name_of_type(test_arena, "[I"), "int[]");
    ck_assert_str_eq(name_of_type(test_arena, "[[Ljava/lang/String;"), "java.lang.String[][]");
    ck_assert_str_eq(name_of_type(test_arena, "I"), "I");
    ck_assert_str_eq(name_of_type(test_arena, "List"), "List");
}

TEST(descriptors_in_prose_become_parameters) {
    ck_assert_str_eq(name_in_java(test_arena, "a.K::f([[JLa/B$C;)V, then K::g()I."),
                     "a.K::f(long[][], C), then K::g().");
    const char *others[] = {"f(I)V", "K::f (I)V", "K::f(I", "K::f(I)", "K::f(La/B)V", "K::f([)V"};
    for (int i = 0; i < COUNT_OF(others); i++)
        ck_assert_str_eq(name_in_java(test_arena, others[i]), others[i]);
}

TEST(parts_of_a_method_name) {
    ck_assert_str_eq(name_class_part(test_arena, "a.b.K$1::run"), "a.b.K$1");
    ck_assert_str_eq(name_method_part("a.b.K$1::run"), "run");
    ck_assert_str_eq(name_without_package("a.b.K::f(La.B;)V"), "K::f(La.B;)V");
    ck_assert_str_eq(name_without_ordinals(test_arena, "K2$1::lambda$run$10"), "K2$::lambda$run$");
    ck_assert(name_is_jdk("java.util.List::get") && !name_is_jdk("javassist.Loader::run"));
}

TEST(releases_in_versions) {
    ck_assert_int_eq(name_release("1.8.0_472"), 8);
    ck_assert_int_eq(name_release("11"), 11);
    ck_assert_int_eq(name_release("21.0.5+11"), 21);
    ck_assert_int_eq(name_release("26-ea"), 26);
    ck_assert_int_eq(name_release(""), 0);
    ck_assert_int_eq(name_release("temurin"), 0);
    ck_assert_int_eq(name_release("99999999999999999999"), 0);
}
