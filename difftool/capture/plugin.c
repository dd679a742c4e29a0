// The disassembler plugin that HotSpot loads in place of hsdis. JDK 8 and 11 print no code without
// one, and with one every JDK puts its comments on the exact instruction.
//
// It runs inside the user's JVM, so it does as little as it can and links to nothing: it prints
// each instruction's bytes, and asks the JVM for the names of the addresses in them.
#include "normalizer/isa/x86_shape.h"
#include "normalizer/read/plugin_protocol.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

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

static X86Shape measure(const Session *session, const uint8_t *at) {
    X86Shape shape;
    return x86_measure(at, (size_t)(session->end - at), &shape) ? shape : (X86Shape){.length = 1};
}

// The address that an instruction holds, or 0.
static uintptr_t address_in(const uint8_t *at, const X86Shape *shape) {
    uintptr_t next = (uintptr_t)at + (uintptr_t)shape->length;
    uintptr_t immediate = (uintptr_t)x86_field(at, shape->immediate_at, shape->immediate_size);
    if (shape->pc_relative) return next + (uintptr_t)x86_field(at, shape->displacement_at, 4);
    if (shape->is_relative_branch) return next + immediate;
    return shape->immediate_size == 8 ? immediate : 0;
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
        X86Shape shape = measure(session, at);
        uintptr_t address = shape.is_relative_branch ? 0 : address_in(at, &shape);
        if (address < lowest && start - address <= MAX_POOL_BYTES) lowest = address;
        at += shape.length;
    }
    for (uintptr_t row = lowest; row < start; row += POOL_ROW_BYTES) {
        session->print(session->print_stream, "  0x%016" PRIxPTR ": ", row);
        print_hex(session, PLUGIN_CONSTANTS, as_pointer(row),
                  start - row < POOL_ROW_BYTES ? (int)(start - row) : POOL_ROW_BYTES);
        session->print(session->print_stream, "\n");
    }
}

// Lower down, a constant of the program's could fall inside the Java heap by chance.
static bool is_high(uintptr_t address) { return address >> 40 != 0 && address >> 56 == 0; }

static bool is_mapped(uintptr_t address) {
    uintptr_t page = address & ~((uintptr_t)sysconf(_SC_PAGESIZE) - 1);
    return msync((void *)as_pointer(page), 1, MS_ASYNC) == 0;
}

static void print_instruction(const Session *session, const uint8_t *at, const X86Shape *shape) {
    print_hex(session, PLUGIN_BYTES, at, shape->length);
    uintptr_t address = address_in(at, shape);
    bool is_own =
        address + MAX_POOL_BYTES >= (uintptr_t)session->start && address < (uintptr_t)session->end;
    if (!is_high(address) || (is_own && !shape->is_relative_branch) ||
        (is_own && address >= (uintptr_t)session->start))
        return;
    session->print(session->print_stream, PLUGIN_TARGET);
    session->event(session->event_stream, "addr", as_pointer(address));
    if (shape->immediate_size == 8 && is_mapped(address))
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
        X86Shape shape = measure(&session, at);
        event(event_stream, "insn", at);
        print_instruction(&session, at, &shape);
        at += shape.length;
        event(event_stream, "/insn", at);
        if (newline) print(print_stream, "\n");
    }
    return session.end;
}
