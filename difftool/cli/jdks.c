// `jitgate jdks`: lists the JDKs that --jdk can name by their versions.
#include "difftool/cli/output.h"

Verdict run_jdks(Arena *arena, const Arguments *arguments, Error *error) {
    Jdks jdks = jdk_search(arena);
    if (!jdks.count)
        return verdict_of(fail(error, "no JDK was found. Install one, or set JAVA_HOME."));
    jdks_sort(&jdks);
    Jdk usual;
    Error ignored;
    JdkList list = {jdks, jdk_resolve(arena, NULL, &usual, &ignored) ? usual.home : NULL};
    Result result = {RESULT_JDKS, .jdks = &list};
    return verdict_of(output_result(arena, arguments, &result, error));
}
