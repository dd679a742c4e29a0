#include "normalizer/isa/disassembler.h"

#include <pthread.h>

// Capstone 4 builds its tables, for all architectures, in the first cs_open() and without a lock.
// It sorts another when it first prints an x86 instruction with an implicit register: add al, 1.
cs_insn *disassembler_open(cs_arch arch, cs_mode mode, csh *handle) {
    static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&opening);
    bool opened = cs_open(arch, mode, handle) == CS_ERR_OK;
    cs_insn *insn = opened ? cs_malloc(*handle) : NULL;
    const uint8_t *add = (const uint8_t[]){0x04, 0x01};
    if (insn && arch == CS_ARCH_X86)
        cs_disasm_iter(*handle, &add, &(size_t){2}, &(uint64_t){0}, insn);
    pthread_mutex_unlock(&opening);
    if (opened && !insn) cs_close(handle);
    return insn;
}
