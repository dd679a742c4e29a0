#include "tests/unit/built_methods.h"

#include "difftool/verdict/verdict.h"

enum { LOOP_LINE = 3, LOOP_BLOCK = 1 };

const Site *built_site(Built *built, int line) {
    return body_site(test_arena, built->body, "K::f", 10 * line, line, NULL);
}

static const Insn *insn_in(const Built *built, int block) {
    const Graph *graph = &built->method.graph;
    return &graph->insns.items[graph->blocks.items[block].first];
}

Built *built_method(void) {
    Built *built = NEW(test_arena, Built);
    built->vm = (Vm){"21.0.1", 21};
    built->body = assemble("31c0\n top:\n ffc0\n 39d0\n 7c top\n c3");
    built->body->vm = &built->vm;
    built->body->has_log = true;
    built->method = *analysed(built->body);
    built->method.has_line_detail = true;
    built->method.machine_loops[0] = (MachineLoop){0, PART_MAIN};
    built->method.loops.count = 0;
    vec_push(test_arena, built->method.loops,
             (SourceLoop){built_site(built, LOOP_LINE), NONE, .versions = 1, .unrolling = 1});
    built->loop = &built->method.loops.items[0];
    vec_push(test_arena, built->loop->parts, 0);
    return built;
}

Decision *built_decision(Built *built, DecisionKind kind, const char *subject, int line) {
    enum { MOST = 8 }; // room from the start, since tests keep pointers to them
    if (!built->body->decisions.items) {
        built->body->decisions.items = NEW_ARRAY(test_arena, Decision, MOST);
        built->body->decisions.capacity = MOST;
    }
    ck_assert_int_lt(built->body->decisions.count, MOST);
    vec_push(test_arena, built->body->decisions,
             (Decision){kind, built_site(built, line), subject, "()V"});
    // The analysis indexes them.
    built->method.decisions_by_site = analysed(built->body)->decisions_by_site;
    return &vec_last(built->body->decisions);
}

void built_cost(Built *built, Costs *costs, const char *subject, int line, int loop) {
    const Insn *insn = insn_in(built, loop == NONE ? 0 : LOOP_BLOCK);
    vec_push(test_arena, *costs, (Cost){insn, built_site(built, line), subject, NULL, loop});
}

Decision *built_call(Built *built, const char *callee, int line, int loop) {
    Decision *decision = built_decision(built, DECISION_CALLED, callee, line);
    built_cost(built, &built->method.calls, callee, line, loop);
    Cost *call = &vec_last(built->method.calls);
    call->decision = decision;
    *map_place(test_arena, &built->method.calls_by_site, &call->site, sizeof call->site) =
        arena_copy(test_arena, call, sizeof *call);
    return decision;
}

void built_check(Built *built, int line) {
    MachineLoop *main_loop = &built->method.machine_loops[0];
    sites_add_once(test_arena, &built->loop->checks, built_site(built, line));
    sites_add_once(test_arena, &main_loop->checks, built_site(built, line));
    vec_push(test_arena, main_loop->first_branches, insn_in(built, LOOP_BLOCK));
}

MethodReport built_compare(Built *old, Built *new, const Policy *policy) {
    static const Snapshot empty;
    Policy usual = policy_default();
    if (!policy) policy = &usual;
    const Method *methods[SIDES] = {&old->method, &new->method};
    Side sides[SIDES] = {{&old->vm, &empty.sources, methods[OLD], {&methods[OLD], 1}},
                         {&new->vm, &empty.sources, methods[NEW], {&methods[NEW], 1}}};
    assert_succeeds(
        match_loops(test_arena, sides, (const Snapshot *[]){&empty, &empty}, test_error));
    MethodReport method = {"K::f()V"};
    Inspection inspection = {test_arena, sides, &method};
    rules_compare(&inspection, policy);
    rules_expect(&inspection, policy);
    verdict_decide(test_arena, &(Evidence){policy}, &(CaseReport){.methods = {&method, 1}});
    return method;
}

const char *findings_in_words(const MethodReport *report) {
    Strings lines = {0};
    vec_each (finding, report->findings) {
        Text line = text_new(test_arena);
        text_format(&line, "%s %s: %s", severity_name(finding->severity), rule_name(finding->rule),
                    finding->message);
        vec_each (cause, finding->causes) text_format(&line, " | %s", *cause);
        vec_push(test_arena, lines, line.data);
    }
    return strings_join(test_arena, &lines, "\n");
}
