#include "difftool/workload/workload.h"

#include "difftool/os/files.h"
#include "difftool/workload/build_paths.h"

// Messages name the kinds in this order.
extern const WorkloadKind java_source_workload, jmh_workload, command_workload;
const WorkloadKind *const workload_kinds[] = {&java_source_workload, &jmh_workload,
                                              &command_workload, NULL};

const CaseKey *case_key_find(const CaseKey *keys, const char *name) {
    while (keys->name && !same(keys->name, name)) keys++;
    return keys->name ? keys : NULL;
}

const char *case_key_value(Arena *arena, const CaseKey *key, const Case *holder) {
    const void *field = (const char *)holder + key->offset;
    if (key->type == KEY_NUMBER) return arena_format(arena, "%d", *(const int *)field);
    if (key->type != KEY_TEXT) return strings_join(arena, field, "\t");
    const char *text = *(const char *const *)field;
    return text ? text : "";
}

const WorkloadKind *workload_kind_of_key(const char *name) {
    each_workload_kind (kind) {
        if (case_key_find(kind->keys, name)) return kind;
    }
    return NULL;
}

bool case_expand(Arena *arena, const Case *whole, const Jdk *jdk, Cases *cases, Error *error) {
    const WorkloadKind *kind = whole->workload.kind;
    if (!build_paths_require(arena, &whole->workload, error)) return false;
    if (kind->expand) return kind->expand(arena, whole, jdk, cases, error);
    vec_push(arena, *cases, *whole);
    return true;
}

Program *program_prepare(Arena *arena, const Workload *workload, const Jdk *jdk, Error *error) {
    return program_adopt(arena, workload, jdk, NULL, error);
}

Program *program_adopt(Arena *arena, const Workload *workload, const Jdk *jdk, const char *classes,
                       Error *error) {
    if (!build_paths_require(arena, workload, error)) {
        scratch_remove(classes);
        return NULL;
    }
    Program *program = NEW(arena, Program);
    *program = (Program){*workload, classes, .is_compiled = classes};
    if (!workload->kind->prepare || workload->kind->prepare(arena, program, jdk, error))
        return program;
    program_release(program);
    return NULL;
}

void program_release(Program *program) {
    if (program) scratch_remove(program->scratch);
}
