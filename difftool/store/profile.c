#include "difftool/store/profile.h"

#define UNKNOWN "unknown"

static const struct {
    const char *name, *flag;
} avx_levels[] = {{"sse", "-XX:UseAVX=0"},
                  {"avx", "-XX:UseAVX=1"},
                  {"avx2", "-XX:UseAVX=2"},
                  {"avx512", "-XX:UseAVX=3"}};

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
    int level = vm_flag_number(vm, "UseAVX", -1);
    const char *vectors =
        level < 0 ? NULL : avx_levels[MIN_OF(level, COUNT_OF(avx_levels) - 1)].name;
    return (Profile){vm->release, arch_name(arch), vectors, collector_of(vm)};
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
    for (int i = 0; i < COUNT_OF(avx_levels); i++) {
        if (same(profile->vectors, avx_levels[i].name)) return avx_levels[i].flag;
    }
    return NULL;
}
