// Methods and cases are compared in arenas of their own, and only their reports are kept. Each
// function here takes a shallow copy, and replaces what that points to.
#include "difftool/model/report.h"

#define own_items(arena, vec)                                                                      \
    ((vec).items = arena_copy(arena, (vec).items,                                                  \
                              (size_t)((vec).capacity = (vec).count) * sizeof *(vec).items))

static void own(Arena *arena, const char **text) {
    if (*text) *text = arena_string(arena, *text);
}

static void own_strings(Arena *arena, Strings *strings) {
    own_items(arena, *strings);
    vec_each (text, *strings) own(arena, text);
}

static void own_lines(Arena *arena, DiffLines *lines) {
    own_items(arena, *lines);
    vec_each (line, *lines) own(arena, &line->text);
}

static void own_side(Arena *arena, CodeSide *side) {
    own_items(arena, side->blocks);
    vec_each (block, side->blocks) {
        own(arena, &block->label);
        own(arena, &block->title);
        own_items(arena, block->successors);
    }
    own_items(arena, side->lines);
    vec_each (line, side->lines) {
        own(arena, &line->file);
        own(arena, &line->text);
    }
}

static void own_view(Arena *arena, CodeView *view) {
    own(arena, &view->title);
    own_items(arena, view->rows);
    for (SideIndex side = OLD; side < SIDES; side++) {
        own_side(arena, &view->sides[side]);
        vec_each (row, view->rows) own(arena, &row->cells[side].text);
    }
}

static void own_terms(Arena *arena, Terms *terms) {
    const char **texts[] = {&terms->loop.jdk_method, &terms->loop.owner, &terms->name,
                            &terms->detail,          &terms->from,       &terms->to};
    for (int i = 0; i < COUNT_OF(texts); i++) own(arena, texts[i]);
}

static void own_finding(Arena *arena, Finding *finding) {
    const char **texts[] = {&finding->subject,  &finding->message, &finding->file,
                            &finding->proviso,  &finding->path,    &finding->fix,
                            &finding->accepted, &finding->owner};
    for (int i = 0; i < COUNT_OF(texts); i++) own(arena, texts[i]);
    own_terms(arena, &finding->observed.terms);
    own_items(arena, finding->observed.causes);
    vec_each (cause, finding->observed.causes) own_terms(arena, &cause->terms);
    own_strings(arena, &finding->causes);
    own_lines(arena, &finding->source);
    own_lines(arena, &finding->code);
    own_view(arena, &finding->view);
}

static void own_method(Arena *arena, MethodReport *method) {
    own(arena, &method->name);
    own(arena, &method->overload);
    own(arena, &method->old_fingerprint);
    own(arena, &method->new_fingerprint);
    own_strings(arena, &method->notes);
    own_lines(arena, &method->code);
    own_items(arena, method->inlining);
    vec_each (call, method->inlining) {
        own(arena, &call->line.text);
        own(arena, &call->callee);
    }
    own_items(arena, method->bodies);
    vec_each (body, method->bodies) own_view(arena, body);
    own_items(arena, method->findings);
    vec_each (finding, method->findings) own_finding(arena, finding);
}

MethodReport method_report_copy(Arena *arena, const MethodReport *method) {
    MethodReport copy = *method;
    own_method(arena, &copy);
    return copy;
}

CaseReport case_report_copy(Arena *arena, const CaseReport *report) {
    CaseReport copy = *report;
    const char **texts[] = {&copy.name, &copy.old,     &copy.new,
                            &copy.jdk,  &copy.profile, &copy.timing.obstacle};
    for (int i = 0; i < COUNT_OF(texts); i++) own(arena, texts[i]);
    own_strings(arena, &copy.notes);
    own_strings(arena, &copy.errors);
    own_items(arena, copy.allowances_used);
    own_items(arena, copy.methods);
    vec_each (method, copy.methods) own_method(arena, method);
    return copy;
}
