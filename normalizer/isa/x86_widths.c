// How much memory a vector instruction touches. AT&T syntax does not print it, and Capstone has it
// wrong at times, so it is worked out from the name and the registers for every dialect alike.
#include "normalizer/isa/x86.h"

static const struct {
    const char *names;
    int bits;
} fixed_widths[] = {
    {"pinsrb pextrb pbroadcastb kmovb", 8},
    {"pinsrw pextrw pbroadcastw kmovw movw", 16},
    {"movd pinsrd pextrd pbroadcastd kmovd insertps extractps cvtsi2* cvtusi2*", 32},
    {"movq pinsrq pextrq pbroadcastq kmovq movlp* movhp* broadcastf32x2 broadcasti32x2", 64},
};

// Of the lanes that a letter stands for in a name such as "pmovzxbd".
static int lane_bits(char letter) {
    const char *found = letter ? strchr("bwdq", letter) : NULL;
    return found ? 128 >> strlen(found) : 0;
}

// Of the lanes whose type starts at `type` in a name such as "cvtudq2pd".
static int converted_bits(const char *type) {
    type += *type == 'u';
    if (is_one_of(type, "pd* sd* qq*")) return 64;
    return is_one_of(type, "ph* sh* w* bf16") ? 16 : 32;
}

static int conversion_bits(const Insn *insn, const char *name, int widest) {
    const char *from = name + strlen("cvt") + (name[3] == 't'), *to = after_marker(name, "2");
    if (!to) return widest;
    if (*from == 's') return converted_bits(from);
    if (insn->operands[0].kind == OPERAND_MEMORY) return widest / 2;
    return MIN_OF(widest * converted_bits(from) / converted_bits(to), 512);
}

// "pmovzxbd" reads, and "pmovdb" writes, the narrower lanes.
static int resizing_bits(const char *name, int widest) {
    size_t length = strlen(name);
    int from = lane_bits(name[length - 2]), to = lane_bits(name[length - 1]);
    return from && to ? widest * MIN_OF(from, to) / MAX_OF(from, to) : widest;
}

int x86_vector_access_bits(const Insn *insn) {
    const char *name = insn->mnemonic + (insn->mnemonic[0] == 'v');
    int widest = x86_widest_vector(insn);
    if (!widest && name[0] != 'k' && !starts_with(name, "cvt") && !starts_with(name, "fpclass"))
        return 0;
    for (int i = 0; i < COUNT_OF(fixed_widths); i++) {
        if (is_one_of(name, fixed_widths[i].names)) return fixed_widths[i].bits;
    }
    if (starts_with(name, "cvt")) return conversion_bits(insn, name, widest);
    if (starts_with(name, "pmov")) return resizing_bits(name, widest);
    if (is_one_of(name, "broadcastf* broadcasti* insert* extract*"))
        return ends_with(name, "32x8") || ends_with(name, "64x4") ? 256 : 128;
    if (name[0] != 'p' && (ends_with(name, "ss") || ends_with(name, "sd") || ends_with(name, "sh")))
        return converted_bits(name + strlen(name) - 2);
    if (same(name, "movddup") && widest == 128) return 64;
    bool takes_count = is_one_of(name, "psllw pslld psllq psrlw psrld psrlq psraw psrad psraq") &&
                       insn->operands[insn->operand_count - 1].kind == OPERAND_MEMORY;
    return takes_count ? 128 : widest;
}
