// Sorts each line to the reader that knows it: tags to the compile log, the rest to the assembly.
#include "normalizer/read/dump.h"

#include "normalizer/names.h"
#include "normalizer/read/compile_log.h"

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

// "OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (Zulu 8) (1.8.0_472-b08), built on"
static void read_version(Arena *arena, Vm *vm, const char *line) {
    const char *end = strstr(line, "), built on");
    if (!end || vm->version) return;
    const char *start = end;
    while (start > line && start[-1] != '(') start--;
    vm->version = arena_slice(arena, start, start + strspn(start, "0123456789._"));
    vm->release = name_release(vm->version);
}

static void read_text(AssemblyReader *assembly, char *line) {
    const char *text = skip_blanks(line);
    if (assembly->body || starts_with(text, "Compiled method")) {
        tag_unescape(line);
        assembly_read_line(assembly, line);
    } else if (assembly->listing->bodies.count == 0 && is_letter(*text)) {
        if (is_one_of(text, "bool* int* uint*"))
            read_flag(assembly->arena, assembly->listing->vm, text);
        read_version(assembly->arena, assembly->listing->vm, text);
    }
}

static void read_tags(AssemblyReader *assembly, LogReader *log, char *at) {
    Tag tag;
    while ((at = tag_parse(at, &tag))) {
        if (is_one_of(tag.name, "/print_nmethod /tty")) assembly_end_body(assembly);
        compile_log_read_tag(log, &tag);
    }
}

static const Site *copy_site(Arena *arena, Body *into, const Site *site) {
    return site ? body_site(arena, into, site->method, site->bci, site->line,
                            copy_site(arena, into, site->caller))
                : NULL;
}

// A body inherits the deoptimizations of its forerunners, which are why it was compiled again.
static void link_recompilations(Arena *arena, Listing *listing) {
    Arena scratch = {0};
    Map latest = {0};
    vec_each (item, listing->bodies) {
        Body *body = *item;
        const char *key = arena_format(&scratch, "%s %s%s %d", body->compiler, body->name,
                                       body->signature, body->osr ? body->osr_bci : NO_BCI);
        const Body *earlier = map_get(&latest, key);
        map_put(&scratch, &latest, key, body);
        if (!earlier) continue;
        body->compilations = earlier->compilations + 1;
        vec_each (decision, earlier->decisions) {
            if (decision->kind != DECISION_DEOPTIMIZED) continue;
            vec_push(arena, body->decisions, *decision);
            vec_last(body->decisions).site = copy_site(arena, body, decision->site);
        }
    }
    arena_free(&scratch);
}

Listing dump_read(Arena *arena, Lines *lines, BodyFilter *filter, const void *context) {
    Listing listing = {.vm = NEW(arena, Vm)};
    AssemblyReader assembly = {
        .arena = arena, .listing = &listing, .filter = filter, .context = context};
    LogReader log = {.arena = arena, .listing = &listing};
    for (char *line; (line = lines_next(lines));) {
        if (*line == '<') {
            read_tags(&assembly, &log, line);
        } else {
            read_text(&assembly, line);
        }
    }
    assembly_end_body(&assembly);
    compile_log_finish(&log);
    link_recompilations(arena, &listing);
    return listing;
}
