// Stands in for the hsdis library that some JDKs bring: it prints Capstone's AT&T text, as
// OpenJDK's own Capstone back end does.
#include <capstone.h>
#include <stdint.h>

typedef void *EventCallback(void *stream, const char *event, const void *argument);
typedef int PrintCallback(void *stream, const char *format, ...);

const void *decode_instructions_virtual(uintptr_t start, uintptr_t end, const uint8_t *buffer,
                                        uintptr_t length, EventCallback *event, void *event_stream,
                                        PrintCallback *print, void *print_stream,
                                        const char *options, int newline);

const void *decode_instructions_virtual(uintptr_t start, uintptr_t end, const uint8_t *buffer,
                                        uintptr_t length, EventCallback *event, void *event_stream,
                                        PrintCallback *print, void *print_stream,
                                        const char *options, int newline) {
    (void)end;
    (void)options;
    csh capstone = 0;
    cs_insn *insns = NULL;
    if (cs_open(CS_ARCH_X86, CS_MODE_64, &capstone) != CS_ERR_OK) return NULL;
    cs_option(capstone, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
    size_t count = cs_disasm(capstone, buffer, length, start, 0, &insns);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = buffer + (insns[i].address - start);
        event(event_stream, "insn", at);
        print(print_stream, "%s\t\t%s", insns[i].mnemonic, insns[i].op_str);
        event(event_stream, "/insn", at + insns[i].size);
        if (newline) print(print_stream, "\n");
    }
    cs_free(insns, count);
    cs_close(&capstone);
    return buffer + length;
}
