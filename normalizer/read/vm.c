#include "normalizer/read/vm.h"

#include "normalizer/names.h"

// The flags that decide a baseline's profile, or that explain a finding.
static const char flags_of_interest[] =
    "UseAVX UseSSE UseSVE UseLSE MaxVectorSize UseSuperWord DoEscapeAnalysis EliminateAllocations "
    "EliminateLocks EliminateAutoBox RangeCheckElimination UseLoopPredicate LoopUnrollLimit Inline "
    "MaxInlineSize FreqInlineSize InlineSmallCode MaxInlineLevel TieredStopAtLevel UseCompiler "
    "DontCompileHugeMethods UseCompressedOops UseCompactObjectHeaders UseJVMCICompiler "
    "UseSerialGC UseParallelGC UseG1GC UseZGC UseShenandoahGC UseConcMarkSweepGC UseEpsilonGC";

// A row of -XX:+PrintFlagsFinal: "  intx UseAVX   := 2    {ARCH product}"
static void read_flag(Arena *arena, Vm *vm, const char *line) {
    char name[64] = {0};
    const char *start = skip_blanks(line + strcspn(line, " "));
    size_t length = strcspn(start, " ");
    const char *value = after_marker(start, "= ");
    if (!value || length >= sizeof name) return;
    memcpy(name, start, length);
    if (!is_one_of(name, flags_of_interest) || vm_flag(vm, name)) return;
    vec_push(arena, vm->flags,
             (VmFlag){arena_string(arena, name),
                      arena_slice(arena, value, value + strcspn(value, " "))});
}

static void set_version(Arena *arena, Vm *vm, const char *start) {
    if (vm->version || !is_digit(*start)) return;
    vm->version = arena_slice(arena, start, start + strspn(start, "0123456789._"));
    vm->release = name_release(vm->version);
}

// A log: "OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (Zulu 8) (1.8.0_472-b08), built
// on" JMH: "# VM version: JDK 17.0.6, OpenJDK 64-Bit Server VM, 17.0.6+10"
static void read_version(Arena *arena, Vm *vm, const char *line) {
    const char *start = strstr(line, "), built on");
    while (start && start > line && start[-1] != '(') start--;
    if (!start) start = after_prefix(line, "# VM version: JDK ");
    if (start) set_version(arena, vm, start);
}

static const char *foreign_vm_in(const char *line) {
    static const char *const signs[][2] = {{"Zing 64-Bit", "Azul Zing"},
                                           {"[Falcon]", "Azul Zing"},
                                           {"OpenJ9 VM", "Eclipse OpenJ9"},
                                           {"IBM J9 VM", "Eclipse OpenJ9"},
                                           {"<jitlog>", "Eclipse OpenJ9"},
                                           {"mach='i386'", "32-bit x86"},
                                           {"-x86 JRE", "32-bit x86"},
                                           {"mach='riscv", "RISC-V"},
                                           {"-riscv64 JRE", "RISC-V"},
                                           {"mach='arm", "32-bit Arm"},
                                           {"-arm JRE", "32-bit Arm"},
                                           {"mach='powerpc", "POWER"},
                                           {"-ppc64le JRE", "POWER"},
                                           {"-ppc64 JRE", "POWER"},
                                           {"mach='s390", "s390"},
                                           {"-s390x JRE", "s390"},
                                           {"-loongarch64 JRE", "LoongArch"},
                                           {"mach='sparc", "SPARC"},
                                           {"OpenJDK Server VM", "a 32-bit JVM"},
                                           {"OpenJDK Client VM", "a 32-bit JVM"},
                                           {"(TM) Server VM", "a 32-bit JVM"},
                                           {"(TM) Client VM", "a 32-bit JVM"}};
    for (int i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(line, signs[i][0])) return signs[i][1];
    }
    return NULL;
}

void vm_read_line(Arena *arena, Listing *listing, const char *line) {
    if (is_one_of(line, "bool* int* uint*")) {
        read_flag(arena, listing->vm, line);
    } else if (!listing->vm->version) {
        read_version(arena, listing->vm, line);
        if (strstr(line, "-aarch64 JRE")) listing->logged_arch = ARCH_AARCH64;
        if (!listing->foreign && !listing->bodies.count) listing->foreign = foreign_vm_in(line);
    }
}
