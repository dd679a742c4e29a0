#include "difftool/model/profile.h"

#define UNKNOWN "unknown"

enum { ANY_WIDTH = 0 };

// SVE's width is the processor's choice, and code is compiled for that width alone.
static const struct {
    const char *name, *flag, *selected_by;
    int level, bytes;
} vector_sets[] = {
    {"sse", "UseAVX", "-XX:UseAVX=0", 0, ANY_WIDTH},
    {"avx", "UseAVX", "-XX:UseAVX=1", 1, ANY_WIDTH},
    {"avx2", "UseAVX", "-XX:UseAVX=2", 2, ANY_WIDTH},
    {"avx512", "UseAVX", "-XX:UseAVX=3", 3, ANY_WIDTH},
    {"neon", "UseSVE", "-XX:UseSVE=0", 0, ANY_WIDTH},
#define SVE(bits, bytes)                                                                           \
    {"sve" #bits, "UseSVE", "-XX:UseSVE=1 -XX:MaxVectorSize=" #bytes, 1, bytes}, {                 \
        "sve2x" #bits, "UseSVE", "-XX:UseSVE=2 -XX:MaxVectorSize=" #bytes, 2, bytes                \
    }
    SVE(128, 16),
    SVE(256, 32),
    SVE(512, 64),
    SVE(1024, 128),
    SVE(2048, 256),
};

// The highest level that the JVM reaches. Before JDK 16 it has no flag for SVE, and uses NEON.
static const char *vectors_of(const Vm *vm, bool is_arm) {
    const char *flag = is_arm ? "UseSVE" : "UseAVX", *name = NULL;
    int level = vm_flag_number(vm, flag, is_arm ? 0 : -1);
    int bytes = vm_flag_number(vm, "MaxVectorSize", 0);
    for (int i = 0; i < COUNT_OF(vector_sets); i++) {
        if (same(vector_sets[i].flag, flag) && vector_sets[i].level <= level &&
            vector_sets[i].bytes <= bytes)
            name = vector_sets[i].name;
    }
    return name;
}

static const char *collector_of(const Vm *vm) {
    static const char *const collectors[][2] = {{"UseG1GC", "g1"},
                                                {"UseParallelGC", "parallel"},
                                                {"UseZGC", "z"},
                                                {"UseShenandoahGC", "shenandoah"},
                                                {"UseConcMarkSweepGC", "cms"},
                                                {"UseEpsilonGC", "epsilon"}};
    for (int i = 0; i < COUNT_OF(collectors); i++) {
        if (same(vm_flag(vm, collectors[i][0]), "true")) return collectors[i][1];
    }
    // JDK 8 falls back to the serial collector without setting its flag.
    return vm_flag(vm, "UseSerialGC") ? "serial" : NULL;
}

Profile profile_of(const Vm *vm, Arch arch) {
    bool has_arm_flags = vm_flag(vm, "UseLSE") || vm_flag(vm, "UseSVE");
    return (Profile){vm->release, arch_name(has_arm_flags ? ARCH_AARCH64 : arch),
                     vectors_of(vm, has_arm_flags), collector_of(vm)};
}

static const char *or_unknown(const char *part) { return part ? part : UNKNOWN; }

const char *profile_name(Arena *arena, const Profile *profile) {
    return arena_format(arena, "jdk%d-%s-%s-%s", profile->release, or_unknown(profile->arch),
                        or_unknown(profile->vectors), or_unknown(profile->collector));
}

static const char *known(const char *part) { return same(part, UNKNOWN) ? NULL : part; }

bool profile_parse(Arena *arena, const char *name, Profile *profile) {
    Strings parts = strings_split(arena, name, "-");
    if (parts.count != 4 || !parse_int(after_prefix(parts.items[0], "jdk"), &profile->release))
        return false;
    profile->arch = known(parts.items[1]);
    profile->vectors = known(parts.items[2]);
    profile->collector = known(parts.items[3]);
    return true;
}

static bool may_be_same(const char *a, const char *b) { return !a || !b || same(a, b); }

bool profile_same_hardware(const Profile *a, const Profile *b) {
    return may_be_same(a->arch, b->arch) && may_be_same(a->vectors, b->vectors);
}

bool profile_has_default_collector(const Profile *profile) {
    return same(profile->collector, profile->release <= 8 ? "parallel" : "g1");
}

const char *profile_vector_flag(const Profile *profile) {
    for (int i = 0; i < COUNT_OF(vector_sets); i++) {
        if (same(profile->vectors, vector_sets[i].name)) return vector_sets[i].selected_by;
    }
    return NULL;
}
