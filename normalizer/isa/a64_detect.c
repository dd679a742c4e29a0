// Tells AArch64 from x86-64 where a dump does not say which it holds.
#include "normalizer/isa/a64_word.h"
#include "normalizer/isa/isa.h"

// "x10", "w3", "v16", "z17", "xzr". x86's numbered registers start with "r", "k" or "?mm".
static bool is_register(const char *word, size_t length) {
    if (length < 2 || length > 3 || !strchr("xwvzqsd", *word)) return false;
    if (strchr("xw", *word) && starts_with(word + 1, "zr")) return true;
    return is_digit(word[1]) && is_digit(word[length - 1]);
}

bool isa_text_is_aarch64(const char *text) {
    char mnemonic[8] = {0};
    text = skip_blanks(text);
    size_t length = strcspn(text, " \t");
    memcpy(mnemonic, text, MIN_OF(length, sizeof mnemonic - 1));
    if (is_one_of(mnemonic, "b.* bl dmb isb udf dcps1 ptrue")) return true;
    // Only the first operand counts: a later one may be the name of a symbol.
    const char *operand = text + length + strspn(text + length, " \t{");
    if (starts_with(operand, "sp, sp") || starts_with(operand, "sp, x")) return true;
    return is_register(operand, strcspn(operand, ",. \t"));
}

// The top bytes of moves, integer arithmetic, loads, stores and branches. They begin most of
// HotSpot's AArch64 instructions, and about a quarter of the words of its x86-64 code.
static bool is_common(uint32_t word) {
    static const char tops[] = "\x0b\x11\x12\x14\x17\x1a\x1b\x1e\x2a\x32\x34\x35\x39\x3d\x4a\x4b"
                               "\x4e\x51\x52\x53\x54\x6b\x71\x72\x91\x92\x93\x94\x97\xa9\xaa\xb4"
                               "\xb5\xb8\xb9\xcb\xd1\xd2\xd3\xd5\xd6\xeb\xf2\xf9";
    return memchr(tops, (int)(word >> 24), sizeof tops - 1) != NULL;
}

Arch isa_of_code(const Bytes *code) {
    enum { SAMPLE_BYTES = 1024 };
    int words = 0, common = 0;
    for (int at = 0; at + A64_WORD <= MIN_OF(code->count, SAMPLE_BYTES); at += A64_WORD) {
        uint32_t word = a64_word_at(code->items + at);
        if (word == A64_NOP || word == A64_RET) return ARCH_AARCH64;
        words += word != 0;
        common += is_common(word);
    }
    return code->count % A64_WORD == 0 && 5 * common > 3 * words ? ARCH_AARCH64 : ARCH_X86_64;
}
