// Turns a loss into a finding. A report always speaks of the new side, so a loss that was found
// from new to old is turned round, and every finding gets a line in the new source.
#include "difftool/rules/contention.h"
#include "difftool/rules/detector.h"
#include "difftool/rules/former_site.h"

#include <assert.h>

LoopName loop_name(Arena *arena, const MatchedLoop *loop) {
    const Site *site = loop->facts->site;
    LoopName name = {site_user_line(site), (int)(loop->facts - loop->method->loops.items) + 1};
    if (site && loop_is_inside_jdk(loop->facts) && loop->lines.first == loop->lines.last)
        name.jdk_method = callee_title(arena, site->method, loop->method->body);
    return name;
}

// A loop is known by the site of its exit test.
static const char *subject_of(Arena *arena, const MatchedLoop *loop) {
    const Site *site = loop->facts->site;
    if (site) return arena_format(arena, "%s@%d", site->method, site->bci);
    return arena_format(arena, "loop %d", loop_name(arena, loop).ordinal);
}

// The first statement that was edited; or else the heading, if that was; or else the first in the
// body. `old` may be NULL.
static int line_to_blame(const Inspection *inspection, const MatchedLoop *new,
                         const MatchedLoop *old) {
    Arena *arena = inspection->arena;
    Strings after = source_text_of(arena, inspection->sides[NEW].sources, new->lines);
    Strings before = {0};
    if (old) before = source_text_of(arena, inspection->sides[OLD].sources, old->lines);
    bool can_compare = before.count && after.count;
    int first_in_body = 0;
    for (int i = 1; i < after.count; i++) {
        const char *text = after.items[i];
        if (!strpbrk(text, "=(+") || starts_with(text, "//")) continue;
        if (can_compare && !strings_contain(&before, text)) return new->lines.first + i;
        if (!first_in_body) first_in_body = new->lines.first + i;
    }
    bool heading_was_edited = can_compare && !same(before.items[0], after.items[0]);
    if (first_in_body && !heading_was_edited) return first_in_body;
    return MAX_OF(site_user_line(new->facts->site), new->lines.first);
}

// Returns the line, and sets the anchor's method.
static int locate(const Inspection *inspection, Anchor *anchor, bool is_improvement) {
    const Side *new = &inspection->sides[NEW];
    const Site *site = site_in_user_code(anchor->site);
    const MatchedLoop *loop = anchor->loops[NEW];
    if (is_improvement) {
        const MatchedLoop *gone = loop ? NULL : anchor->loops[OLD];
        if (!site && gone) site = site_in_user_code(gone->facts->site);
        LineRange now = former_site_now(inspection->arena, inspection->sides, site);
        anchor->method = now.method;
        if (now.first) return now.first;
    } else if (site && site->line) {
        anchor->method = site->method;
        return site->line;
    }
    if (loop && loop->lines.first) {
        anchor->method = loop->lines.method;
        return line_to_blame(inspection, loop, anchor->loops[OLD]);
    }
    if (!new->method) { // only the clock can find a loss in a method that has no code
        anchor->method = anchor->site->method;
        return 0;
    }
    anchor->method = new->method->body->name;
    return source_first_line(new->method->body);
}

void loss_report(const RuleRun *run, const Loss *loss) {
    Arena *arena = run->arena;
    Inspection *inspection = run->inspection;
    Weight weight = loss_weight(run, loss);
    if (run->is_off) {
        if (!run->is_improvement && weight_class(&weight) == WEIGHT_HEAVY)
            inspection->muted_ratio = weight.ratio;
        return;
    }
    const MatchedLoop *counterpart = loss->counterpart;
    if (!counterpart && loss->loop) counterpart = loss->loop->partner;

    Observation observed = {run->rule,        loss->kind,           run->is_improvement,
                            .weight = weight, .terms = loss->terms, .usual_fix = run->fix};
    Anchor anchor;
    if (run->is_improvement) {
        observed.saving = loss_saving(run, loss);
        observed.terms.before = loss->terms.after;
        observed.terms.after = loss->terms.before;
        anchor = (Anchor){NULL,
                          {[OLD] = loss->loop, [NEW] = counterpart},
                          loss->site,
                          loss->cost,
                          loss->is_check};
    } else {
        observed.causes = loss->causes;
        observed.may_be_contention =
            run->better->method && run->worse->method &&
            contention_may_explain(run->better->method->body, run->worse->method->body, loss->site,
                                   loss->cost ? loss->cost->subject : NULL);
        anchor = (Anchor){NULL,           {[OLD] = counterpart, [NEW] = loss->loop},
                          loss->site,     loss->cost,
                          loss->is_check, run->detector && run->detector->hinders_loop};
    }

    const Side *new = &inspection->sides[NEW];
    const MatchedLoop *loop = anchor.loops[NEW] ? anchor.loops[NEW] : loss->loop;
    assert(loop || loss->subject);
    if (loop) observed.terms.loop = loop_name(arena, loop);
    observed.is_named_by_jar = loss->is_check && strchr(loss->terms.name, '[') &&
                               sources_are_librarys(run->worse->sources, loss->site->method);
    Finding finding = {.observed = observed, .rule = run->rule, .caused_by = NO_CAUSE};
    finding.subject = loss->subject ? loss->subject : subject_of(arena, loop);
    finding.line = locate(inspection, &anchor, run->is_improvement);
    finding.owner = anchor.method;
    finding.file = sources_path(arena, new->sources, anchor.method);
    const Site *test = loop ? site_in_user_code(loop->facts->site) : NULL;
    if (test && anchor.site && !same(sources_path(arena, new->sources, test->method), finding.file))
        finding.observed.terms.loop.owner =
            callee_title(arena, test->method, &(Body){.name = anchor.method});

    // A method that was inlined twice has each of its losses twice, perhaps in different loops.
    const Terms *terms = &observed.terms;
    LoopName about = !loss->cost && (!loss->site || loss->is_check) ? terms->loop : (LoopName){0};
    const char *key =
        arena_format(arena, "%d %p %d %d %lld %lld %d %s %s", run->rule, (const void *)loss->kind,
                     run->is_improvement, finding.line, terms->before, terms->after,
                     about.line ? about.line : -about.ordinal, terms->name ? terms->name : "",
                     terms->detail ? terms->detail : "");
    const int *earlier = map_get(&inspection->reported, key);
    if (earlier) {
        // The heavier speaks for both, or joining two lines could change the verdict.
        Finding *kept = &inspection->report->findings.items[*earlier];
        if (weight_class(&weight) != WEIGHT_HEAVY) return;
        if (weight_class(&kept->observed.weight) == WEIGHT_HEAVY) return;
        *kept = finding;
        inspection->anchors.items[*earlier] = anchor;
        return;
    }
    int index = inspection->anchors.count;
    map_put(arena, &inspection->reported, key, arena_copy(arena, &index, sizeof index));
    vec_push(arena, inspection->report->findings, finding);
    vec_push(arena, inspection->anchors, anchor);
    assert(inspection->anchors.count == inspection->report->findings.count);
}
