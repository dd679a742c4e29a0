#include "normalizer/isa/disassembler.h"

#include <pthread.h>

// A new handle builds an index on its first use, which costs as much as decoding a small method.
static _Thread_local Disassembler this_threads[ARCH_COUNT];
static pthread_key_t owner;

static void close_all(void *disassemblers) {
    for (int arch = 0; arch < ARCH_COUNT; arch++) {
        Disassembler *disassembler = (Disassembler *)disassemblers + arch;
        if (!disassembler->insn) continue;
        cs_free(disassembler->insn, 1);
        cs_close(&disassembler->handle);
    }
}

static void create_owner(void) { pthread_key_create(&owner, close_all); }

// Capstone 4 builds its tables, for all architectures, in the first cs_open() and without a lock.
// It sorts another when it first prints an x86 instruction with an implicit register: add al, 1.
static Disassembler open_disassembler(Arch arch) {
    static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
    bool is_x86 = arch == ARCH_X86_64;
    csh handle = 0;
    pthread_mutex_lock(&opening);
    cs_err code = is_x86 ? cs_open(CS_ARCH_X86, CS_MODE_64, &handle)
                         : cs_open(CS_ARCH_ARM64, CS_MODE_ARM, &handle);
    cs_insn *insn = code == CS_ERR_OK ? cs_malloc(handle) : NULL;
    const uint8_t *add = (const uint8_t[]){0x04, 0x01};
    if (insn && is_x86) cs_disasm_iter(handle, &add, &(size_t){2}, &(uint64_t){0}, insn);
    pthread_mutex_unlock(&opening);
    if (code == CS_ERR_OK && !insn) cs_close(&handle);
    return (Disassembler){handle, insn};
}

const Disassembler *disassembler_for(Arch arch) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Disassembler *disassembler = &this_threads[arch];
    if (disassembler->insn) return disassembler;
    pthread_once(&once, create_owner);
    pthread_setspecific(owner, this_threads);
    *disassembler = open_disassembler(arch);
    return disassembler->insn ? disassembler : NULL;
}
