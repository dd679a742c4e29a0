// What x86-64 instructions do, for a reader who knows Java. A vector instruction is looked up
// without its "v", and its suffix says what the lanes are.
#include "normalizer/isa/reading.h"

static const Meaning conditions[] = {
    {"e z", "equal, or zero"},
    {"ne nz", "not equal, or not zero"},
    {"l", "less"},
    {"le", "less or equal"},
    {"g", "greater"},
    {"ge", "greater or equal"},
    {"b c", "less, unsigned"},
    {"be", "less or equal, unsigned"},
    {"a", "greater, unsigned"},
    {"ae nc", "greater or equal, unsigned"},
    {"s", "negative"},
    {"ns", "not negative"},
    {"o", "it overflowed"},
    {"no", "it did not overflow"},
    {"p", "either was NaN"},
    {"np", "neither was NaN"},
    {"rcxz ecxz", "the count is zero"},
    {0},
};

static const Meaning whole[] = {
    {"mov", "load, store or copy a value"},
    {"movzx", "copy, and widen with zeros"},
    {"movsx movsxd cdqe cwde cbw", "copy, and widen with its sign"},
    {"movbe", "load or store with the bytes reversed"},
    {"cdq cqo cwd", "widen a dividend with its sign"},
    {"lea", "add and scale, without touching memory"},
    {"add", "add"},
    {"adc adcx adox", "add with carry"},
    {"sub", "subtract"},
    {"sbb", "subtract with borrow"},
    {"inc", "add one"},
    {"dec", "subtract one"},
    {"neg", "negate"},
    {"imul mul mulx", "multiply"},
    {"idiv div", "divide, giving quotient and remainder; slow"},
    {"and", "bitwise and (&)"},
    {"andn", "bitwise and-not (~a & b)"},
    {"or", "bitwise or (|)"},
    {"xor", "bitwise xor (^); with itself, set to zero"},
    {"not", "bitwise not (~)"},
    {"shl sal shlx shld", "shift left (<<)"},
    {"sar sarx", "shift right with its sign (>>)"},
    {"shr shrx shrd", "shift right with zeros (>>>)"},
    {"rol ror rorx rcl rcr", "rotate the bits"},
    {"bswap", "reverse the bytes"},
    {"popcnt", "count the one bits"},
    {"lzcnt bsr", "find the highest one bit"},
    {"tzcnt bsf", "find the lowest one bit"},
    {"blsi blsmsk blsr", "isolate or clear the lowest one bit"},
    {"bzhi bextr", "keep a range of bits"},
    {"pdep pext", "scatter or gather bits by a mask"},
    {"bt bts btr btc", "test one bit, and perhaps change it"},
    {"crc32", "update a CRC-32C"},
    {"cmp", "compare, for the branch or choice that follows"},
    {"test", "test bits or zero, for the branch that follows; or poll for a safepoint"},
    {"jmp", "jump"},
    {"call", "call a method, or the JVM"},
    {"ret", "return"},
    {"push pushf*", "save on the stack"},
    {"pop popf*", "restore from the stack"},
    {"leave", "drop the stack frame"},
    {"xchg", "swap two values; atomic with memory"},
    {"cmpxchg*", "compare and set"},
    {"xadd", "get and add"},
    {"mfence lfence sfence", "memory fence"},
    {"pause", "wait a moment in a spin loop"},
    {"prefetch*", "fetch memory into the cache ahead of use"},
    {"clflush* clwb", "write a cache line back to memory"},
    {"nop", "do nothing"},
    {"hlt int3 ud2", "never reached"},
    {"stosb stosw stosd stosq", "fill memory"},
    {"movsb movsw movsq", "copy memory"},
    {"scas*", "search memory"},
    {"rdtsc*", "read the processor's clock"},
    {"vzeroupper vzeroall", "clear the upper halves of the vector registers"},
    {"kmov*", "copy a mask of lanes"},
    {"kortest* ktest*", "test a mask of lanes"},
    {"k*", "combine masks of lanes"},
    {0},
};

// Their suffix tells the type.
static const Meaning typed[] = {
    {"add* padd*", "add"},
    {"sub* psub*", "subtract"},
    {"mul* pmul*", "multiply"},
    {"div*", "divide"},
    {"sqrt*", "take the square root of"},
    {"min* pmin*", "take the minimum of"},
    {"max* pmax*", "take the maximum of"},
    {"pabs*", "take the absolute value of"},
    {"round* rndscale*", "round"},
    {"fmadd* fmsub* fnmadd* fnmsub*", "multiply and add"},
    {"hadd* phadd*", "add neighbouring"},
    {"ucomi* comi* cmp* pcmpeq* pcmpgt* pcmpb pcmpw pcmpd pcmpq pcmpu* pcmpl* pcmpn*", "compare"},
    {"psllw pslld psllq psllv*", "shift left (<<)"},
    {"psra*", "shift right (>>)"},
    {"psrlw psrld psrlq psrlv*", "shift right (>>>)"},
    {"prol* pror*", "rotate the bits of"},
    {"popcnt*", "count the one bits of"},
    {"plzcnt*", "count the leading zeros of"},
    {"pavg*", "average"},
    {"movss movsd", "load, store or copy"},
    {0},
};

static const Meaning untyped[] = {
    {"movd movq", "copy 32 or 64 bits to or from a vector register"},
    {"pmovzx*", "widen each lane with zeros"},
    {"pmovsx*", "widen each lane with its sign"},
    {"pmovmsk* movmsk*", "collect each lane's sign bit"},
    {"pmov* pack*", "narrow or convert each lane"},
    {"maskmov* pmaskmov*", "load or store the lanes that a mask picks"},
    {"movdq* movap* movup* lddqu movnt*", "load, store or copy a whole vector"},
    {"mov*", "copy part of a vector"},
    {"broadcast* pbroadcast*", "copy one value into every lane"},
    {"pandn* andn*", "bitwise and-not of vectors"},
    {"pand* and*", "bitwise and of vectors"},
    {"por* or*", "bitwise or of vectors"},
    {"pxor* xor*", "bitwise xor of vectors; with itself, set to zero"},
    {"pternlog*", "any bitwise function of three vectors"},
    {"ptest* test*", "test a vector's bits"},
    {"pcmpestr* pcmpistr*", "compare or search strings"},
    {"pmadd* pdp*", "multiply lanes, and add neighbouring products"},
    {"psad*", "sum the differences of bytes"},
    {"pslldq psrldq palignr align*", "shift whole lanes"},
    {"pshuf* shuf* perm* punpck* unpck*", "rearrange lanes"},
    {"blend* pblend*", "choose each lane from one of two vectors"},
    {"extract* pextr*", "take part of a vector"},
    {"insert* pinsr*", "replace part of a vector"},
    {"gather* pgather*", "load each lane from its own index"},
    {"scatter* pscatter*", "store each lane at its own index"},
    {"compress* pcompress* expand* pexpand*", "pack or spread the lanes that a mask picks"},
    {"cvt*", "convert between number types"},
    {"pclmul*", "multiply without carries, for a CRC or GHASH"},
    {"aes* sha* gf2p8*", "a step of a cipher or a hash"},
    {0},
};

static const char *lanes_of(const char *name) {
    static const Meaning floating[] = {{"ss", "one float"},
                                       {"sd", "one double"},
                                       {"ps", "floats, in every lane at once"},
                                       {"pd", "doubles, in every lane at once"},
                                       {0}};
    static const Meaning integral[] = {{"b", "bytes, in every lane at once"},
                                       {"w", "shorts, in every lane at once"},
                                       {"d", "ints, in every lane at once"},
                                       {"q", "longs, in every lane at once"},
                                       {0}};
    const char *end = name + strlen(name);
    const char *lanes =
        *name == 'p' ? meaning_in(integral, end - 1) : meaning_in(floating, end - 2);
    return lanes ? lanes : "numbers in a vector register";
}

static const char *conditional(Arena *arena, const char *mnemonic) {
    static const Meaning kinds[] = {
        {"j", "jump"}, {"cmov", "copy, with no branch,"}, {"set", "set to 1"}};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        const char *rest = after_prefix(mnemonic, kinds[i].mnemonics);
        const char *condition = rest ? meaning_in(conditions, rest) : NULL;
        if (condition) return arena_format(arena, "%s if %s", kinds[i].meaning, condition);
    }
    return NULL;
}

const char *x86_meaning(Arena *arena, const char *mnemonic) {
    if (same(mnemonic, "lock add")) return "add atomically; on the stack, a memory fence";
    const char *prefixed = strchr(mnemonic, ' ');
    const char *meaning = prefixed ? x86_meaning(arena, prefixed + 1) : meaning_in(whole, mnemonic);
    if (meaning && starts_with(mnemonic, "lock "))
        return arena_format(arena, "%s, atomically", meaning);
    if (meaning || (meaning = conditional(arena, mnemonic))) return meaning;
    const char *name = mnemonic + (*mnemonic == 'v'), *verb = meaning_in(typed, name);
    return verb ? arena_format(arena, "%s %s", verb, lanes_of(name)) : meaning_in(untyped, name);
}
