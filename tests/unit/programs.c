#include "tests/unit/programs.h"

#include <inttypes.h>

Sketch sketch_random(Random *random) {
    Sketch sketch = {.result = VALUES - 1 - random_below(random, VARIABLES)};
    // No two operations are alike, since each has a left input of its own and an earlier right one.
    for (int value = FIRST_OPERATION; value < VALUES; value++) {
        int left = value - VARIABLES;
        sketch.operations[value] = (Operation){(Doing)random_below(random, DOINGS), left,
                                               random_below(random, left), 8 * value};
    }
    for (int i = 0; i < STORES; i++) {
        sketch.stores[i].offset = 8 * (VALUES + i);
        sketch.stores[i].value = random_below(random, VALUES);
    }
    for (int i = 0; i < VARIABLES; i++) sketch.next[i] = VALUES - 1 - i;
    return sketch;
}

typedef struct {
    bool is_x86;
    Random *random;
    Body *body;
    const char *homes[VALUES];
} Compiler;

static const char *const scratches[][2] = {{"w10", "w11"}, {"r10d", "r11d"}};

static uint64_t here(const Compiler *compiler) {
    return compiler->body->address + 4 * (uint64_t)compiler->body->rows.count;
}

PRINTF_LIKE(2) static void emit(const Compiler *compiler, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    TextRow row = {here(compiler), 4, arena_vformat(test_arena, format, arguments)};
    va_end(arguments);
    vec_push(test_arena, compiler->body->rows, row);
}

static bool by_chance(const Compiler *compiler) { return random_below(compiler->random, 2); }
static bool is_slot(const char *home) { return strchr(home, '['); }
static bool is_vector(const char *home) { return *home == 'x' || *home == 's'; }
static bool is_general(const char *home) { return !is_slot(home) && !is_vector(home); }

static void allocate(Compiler *compiler) {
    static const char *const registers[][9] = {
        {"w4", "w5", "w6", "w7", "w12", "w13", "w14", "s16", "s17"},
        {"ebx", "edi", "ebp", "r8d", "r9d", "r13d", "r14d", "xmm3", "xmm4"}};
    uint8_t places[VALUES];
    for (int i = 0; i < VALUES; i++) places[i] = (uint8_t)i;
    random_shuffle(compiler->random, places, VALUES);
    for (int value = 0; value < VALUES; value++) {
        int place = places[value];
        compiler->homes[value] = place < COUNT_OF(*registers) ? registers[compiler->is_x86][place]
                                 : compiler->is_x86
                                     ? arena_format(test_arena, "dword ptr [rsp + %d]", 4 * place)
                                     : arena_format(test_arena, "[sp, #%d]", 4 * place);
    }
}

// One of the two is a general register.
static void move(const Compiler *compiler, const char *to, const char *from) {
    if (is_vector(to) || is_vector(from)) {
        emit(compiler, "%s %s, %s", compiler->is_x86 ? "vmovd" : "fmov", to, from);
    } else if (!compiler->is_x86 && is_slot(to)) {
        emit(compiler, "str %s, %s", from, to);
    } else {
        emit(compiler, "%s %s, %s", !compiler->is_x86 && is_slot(from) ? "ldr" : "mov", to, from);
    }
}

static const char *in_register(const Compiler *compiler, int value, int scratch) {
    const char *home = compiler->homes[value], *spare = scratches[compiler->is_x86][scratch];
    if (is_general(home) && by_chance(compiler)) return home;
    move(compiler, spare, home);
    return spare;
}

static const char *wide(const char *reg) {
    return *reg == 'e' ? arena_format(test_arena, "r%s", reg + 1)
                       : arena_slice(test_arena, reg, reg + strlen(reg) - 1);
}

static void compute_on_x86(const Compiler *compiler, Operation operation) {
    static const char *const names[] = {"add", "imul", "xor", "sub"};
    const char *right = compiler->homes[operation.right];
    if (operation.doing == DO_LOAD) {
        emit(compiler, "mov r10d, dword ptr [rsi + %d]", operation.constant);
    } else if (operation.doing == DO_ADD_CONSTANT && by_chance(compiler)) {
        emit(compiler, "lea r10d, [%s + %d]", wide(in_register(compiler, operation.left, 0)),
             operation.constant);
    } else if (operation.doing == DO_ADD_CONSTANT) {
        move(compiler, "r10d", compiler->homes[operation.left]);
        emit(compiler, "add r10d, %d", operation.constant);
    } else if (operation.doing == DO_ADD && by_chance(compiler)) {
        const char *left = in_register(compiler, operation.left, 0);
        right = in_register(compiler, operation.right, 1);
        emit(compiler, "lea r10d, [%s + %s]", wide(left), wide(right));
    } else {
        move(compiler, "r10d", compiler->homes[operation.left]);
        if (!is_slot(right) || by_chance(compiler))
            right = in_register(compiler, operation.right, 1);
        emit(compiler, "%s r10d, %s", names[operation.doing], right);
    }
}

static void compute_on_aarch64(const Compiler *compiler, Operation operation) {
    static const char *const names[] = {"add", "mul", "eor", "sub"};
    if (operation.doing == DO_LOAD) {
        emit(compiler, "ldr w10, [x1, #%d]", operation.constant);
        return;
    }
    const char *left = in_register(compiler, operation.left, 0);
    if (operation.doing == DO_ADD_CONSTANT) {
        emit(compiler, "add w10, %s, #%d", left, operation.constant);
    } else {
        const char *right = in_register(compiler, operation.right, 1);
        emit(compiler, "%s w10, %s, %s", names[operation.doing], left, right);
    }
}

static void compute(const Compiler *compiler, int value, Operation operation) {
    if (operation.doing < DO_SUBTRACT && by_chance(compiler))
        operation = (Operation){operation.doing, operation.right, operation.left};
    (compiler->is_x86 ? compute_on_x86 : compute_on_aarch64)(compiler, operation);
    move(compiler, compiler->homes[value], scratches[compiler->is_x86][0]);
}

static void store(const Compiler *compiler, int offset, int value) {
    const char *source = in_register(compiler, value, 0);
    if (compiler->is_x86) {
        emit(compiler, "mov dword ptr [rsi + %d], %s", offset, source);
    } else {
        emit(compiler, "str %s, [x1, #%d]", source, offset);
    }
}

static void schedule(const Compiler *compiler, const Sketch *sketch) {
    bool done[VALUES] = {0};
    for (int value = 0; value < FIRST_OPERATION; value++) done[value] = true;
    for (int left = VALUES - FIRST_OPERATION, stored = 0; left || stored < STORES;) {
        int value = random_below(compiler->random, VALUES);
        Operation operation = sketch->operations[value];
        if (!done[value] && done[operation.left] && done[operation.right]) {
            compute(compiler, value, operation);
            done[value] = true;
            left--;
        } else if (stored < STORES && value == sketch->stores[stored].value && done[value]) {
            store(compiler, sketch->stores[stored++].offset, value);
        }
    }
}

static void close_loop(const Compiler *compiler, const Sketch *sketch, uint64_t top) {
    const char *counter = in_register(compiler, VALUES - 1, 0),
               *limit = in_register(compiler, 1, 1);
    emit(compiler, "cmp %s, %s", counter, limit);
    int exit = by_chance(compiler) ? compiler->body->rows.count : NONE;
    if (exit != NONE) emit(compiler, "nop");
    for (int i = 0; i < VARIABLES; i++)
        move(compiler, compiler->homes[FIRST_VARIABLE + i],
             in_register(compiler, sketch->next[i], 0));
    static const char *const branches[][3] = {{"b.lt", "b", "b.ge"}, {"jl", "jmp", "jge"}};
    emit(compiler, "%s 0x%" PRIx64, branches[compiler->is_x86][exit != NONE], top);
    if (exit != NONE)
        compiler->body->rows.items[exit].text = arena_format(
            test_arena, "%s 0x%" PRIx64, branches[compiler->is_x86][2], here(compiler));
}

const Method *sketch_compile(const Sketch *sketch, Arch arch, Random *random) {
    static const Vm vm = {.release = 21};
    Compiler compiler = {arch == ARCH_X86_64, random, NEW(test_arena, Body)};
    bool is_x86 = compiler.is_x86;
    uint64_t address = UINT64_C(0x7f0000000000) + 64 * (uint64_t)random_below(random, 1 << 24);
    *compiler.body = (Body){"K::f", "(LK;II)I", "c2", .arch = arch, .vm = &vm, .address = address};
    allocate(&compiler);
    const char *frame = arena_format(test_arena, "%s%d", is_x86 ? "rsp, " : "sp, sp, #",
                                     4 * VALUES + 16 * random_below(random, 4));
    emit(&compiler, "sub %s", frame);
    for (int value = 0; value < FIRST_OPERATION; value++)
        move(&compiler, compiler.homes[value],
             value == 1 ? (is_x86 ? "ecx" : "w3") : (is_x86 ? "edx" : "w2"));
    uint64_t top = here(&compiler);
    schedule(&compiler, sketch);
    close_loop(&compiler, sketch, top);
    move(&compiler, is_x86 ? "eax" : "w0", compiler.homes[sketch->result]);
    emit(&compiler, "add %s", frame);
    emit(&compiler, "ret");
    const Method *method = analysed(compiler.body);
    ck_assert(!method->undecoded && !method->missing && method->graph.loops.count == 1);
    return method;
}
