// The disassembler plugin that HotSpot loads in place of hsdis. JDK 8 and 11 print no code without
// one, and with one every JDK puts its comments on the exact instruction.
//
// It runs inside the user's JVM, so it does as little as it can and links to nothing: it prints
// each instruction's bytes, and asks the JVM for the names of the addresses in them.
#include "normalizer/isa/predecode.h"
#include "normalizer/plugin_protocol.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __aarch64__
#define HOST_PREDECODE a64_predecode
#else
#define HOST_PREDECODE x86_predecode
#endif

typedef void *EventCallback(void *stream, const char *event, const void *argument);
typedef int PrintCallback(void *stream, const char *format, ...);

typedef struct {
    EventCallback *event;
    void *event_stream;
    PrintCallback *print;
    void *print_stream;
    const uint8_t *start, *end;
} Session;

// A method's constants lie directly before its code, and are far smaller than this.
enum { MAX_POOL_BYTES = 64 * 1024, POOL_ROW_BYTES = 32 };

static const void *as_pointer(uintptr_t address) {
    return (const void *)address; // NOLINT(performance-no-int-to-ptr): it comes from machine code
}

static Predecoded predecode_at(const Session *session, const uint8_t *at) {
    return HOST_PREDECODE(at, (size_t)(session->end - at), (uintptr_t)at);
}

static void print_hex(const Session *session, const char *label, const uint8_t *bytes, int size) {
    char hex[2 * POOL_ROW_BYTES + 1] = {0};
    char *out = hex;
    for (int i = 0; i < size; i++) {
        *out++ = "0123456789abcdef"[bytes[i] >> 4];
        *out++ = "0123456789abcdef"[bytes[i] & 15];
    }
    session->print(session->print_stream, "%s%s", label, hex);
}

// JDK 8 does not print the constant pool, which holds the jump tables.
static void print_constants(const Session *session) {
    uintptr_t start = (uintptr_t)session->start, lowest = start;
    for (const uint8_t *at = session->start; at < session->end;) {
        Predecoded insn = predecode_at(session, at);
        uintptr_t address = insn.is_branch ? 0 : insn.address;
        if (address < lowest && start - address <= MAX_POOL_BYTES) lowest = address;
        at += insn.length;
    }
    for (uintptr_t row = lowest; row < start; row += POOL_ROW_BYTES) {
        session->print(session->print_stream, "  0x%016" PRIxPTR ": ", row);
        print_hex(session, PLUGIN_CONSTANTS, as_pointer(row),
                  start - row < POOL_ROW_BYTES ? (int)(start - row) : POOL_ROW_BYTES);
        session->print(session->print_stream, "\n");
    }
}

static bool is_mapped(uintptr_t address) {
    uintptr_t page = address & ~((uintptr_t)sysconf(_SC_PAGESIZE) - 1);
    return msync((void *)as_pointer(page), 1, MS_ASYNC) == 0;
}

static void print_instruction(const Session *session, const uint8_t *at, const Predecoded *insn) {
    print_hex(session, PLUGIN_BYTES, at, insn->length);
    uintptr_t address = insn->address;
    // The JVM has no name for a place in the method's own code or constants.
    uintptr_t start = (uintptr_t)session->start;
    bool is_in_code = address >= start && address < (uintptr_t)session->end;
    bool is_in_pool = !insn->is_branch && address < start && start - address <= MAX_POOL_BYTES;
    if (!insn->may_be_vm_address || is_in_code || is_in_pool) return;
    session->print(session->print_stream, PLUGIN_TARGET);
    session->event(session->event_stream, "addr", as_pointer(address));
    if (insn->is_constant && is_mapped(address))
        session->print(session->print_stream, " " PLUGIN_MAPPED);
}

// The signature is hsdis's. The JVM passes its own memory, so `buffer` is at `start`.
__attribute__((visibility("default"))) const void *
decode_instructions_virtual(uintptr_t start, uintptr_t end, const uint8_t *buffer, uintptr_t length,
                            EventCallback *event, void *event_stream, PrintCallback *print,
                            void *print_stream, const char *options, int newline);

const void *decode_instructions_virtual(uintptr_t start, uintptr_t end, const uint8_t *buffer,
                                        uintptr_t length, EventCallback *event, void *event_stream,
                                        PrintCallback *print, void *print_stream,
                                        const char *options, int newline) {
    (void)options;
    if (!event || !print || (uintptr_t)buffer != start) return as_pointer(end);
    const Session session = {event, event_stream, print, print_stream, buffer, buffer + length};
    print_constants(&session);
    for (const uint8_t *at = session.start; at < session.end;) {
        Predecoded insn = predecode_at(&session, at);
        event(event_stream, "insn", at);
        print_instruction(&session, at, &insn);
        at += insn.length;
        event(event_stream, "/insn", at);
        if (newline) print(print_stream, "\n");
    }
    return session.end;
}
