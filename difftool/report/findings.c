#include "difftool/report/findings.h"

#include "difftool/report/wording.h"
#include "normalizer/names.h"

#include <assert.h>
#include <ctype.h>

enum { MAX_NAMED = 4, MAX_LESSER_SEQUELS = 4 };

const char *distinct_scope(Arena *arena, const DistinctFinding *distinct) {
    const Occurrence *shown = distinct->occurrences.items;
    return arena_format(arena, "%s%s", wording_method(arena, shown->method),
                        wording_and_case(arena, shown->entry));
}

static const char *method_label(Arena *arena, const Occurrence *occurrence) {
    return name_without_package(wording_method(arena, occurrence->method));
}

const char *distinct_method(Arena *arena, const DistinctFinding *distinct) {
    return method_label(arena, distinct->occurrences.items);
}

// Only what tells it from the case that is shown.
static const char *case_label(Arena *arena, const CaseReport *entry, const CaseReport *shown) {
    if (!entry->name || entry == shown) return "";
    if (same(entry->name, shown->name)) return if_any(arena, "JDK ", entry->jdk, "");
    if (same(entry->jdk, shown->jdk)) return arena_format(arena, "case %s", entry->name);
    return wording_case(arena, entry);
}

static void add_first_few(Arena *arena, Strings labels, const char *separator, const char *noun,
                          Strings *lists) {
    if (!labels.count) return;
    int more = labels.count - MAX_NAMED;
    labels.count = MIN_OF(labels.count, MAX_NAMED);
    const char *list = strings_join(arena, &labels, separator);
    if (more > 0)
        list =
            arena_format(arena, "%s%sand %d more %s%s", list, separator, more, noun, plural(more));
    vec_push(arena, *lists, list);
}

// The methods and cases of `distinct` that are not `named` yet, each with its gravest severity.
static const char *list_unnamed(Arena *arena, const DistinctFinding *distinct,
                                const CaseReport *shown, Map *named) {
    Strings methods = {0}, cases = {0}, lists = {0};
    for (Severity severity = distinct->finding.severity; severity < SEVERITY_OFF; severity++) {
        bool is_lesser = severity != distinct->finding.severity;
        const char *remark = if_any(arena, " (", is_lesser ? severity_name(severity) : NULL, ")");
        vec_each (occurrence, distinct->occurrences) {
            if (occurrence->finding->severity != severity) continue;
            const char *method = method_label(arena, occurrence);
            const char *entry = case_label(arena, occurrence->entry, shown);
            if (map_tally(arena, named, method) == 1)
                vec_push(arena, methods, arena_format(arena, "%s%s", method, remark));
            if (*entry && map_tally(arena, named, entry) == 1)
                vec_push(arena, cases, arena_format(arena, "%s%s", entry, remark));
        }
    }
    add_first_few(arena, methods, ", ", "method", &lists);
    add_first_few(arena, cases, "; ", "case", &lists);
    return strings_join(arena, &lists, "; ");
}

const char *distinct_others(Arena *arena, const DistinctFinding *distinct) {
    const Occurrence *shown = distinct->occurrences.items;
    Map named = {0};
    map_tally(arena, &named, method_label(arena, shown));
    return list_unnamed(arena, distinct, shown->entry, &named);
}

const char *distinct_cost(Arena *arena, const DistinctFinding *distinct) {
    const Finding *finding = &distinct->finding;
    const CaseReport *entry = distinct->occurrences.items->entry;
    if (timing_is_clear(&entry->timing) || entry->estimate <= 0 || finding->states_cost)
        return NULL;
    // A minor rule's weight is all that its loop gained, for whatever reason.
    if (rule_default_severity(finding->rule) != SEVERITY_REGRESSION) return NULL;
    const Weight *weight = &finding->observed.weight;
    if (weight->ratio <= 0) return NULL;
    if (weight->added >= 1)
        return arena_format(arena, "by itself, %s", wording_estimate(arena, 1 + weight->added));
    const char *added = weight->added < 0.01 ? "under 1% more work, by estimate"
                                             : arena_format(arena, "an estimated %.0f%% more work",
                                                            100 * weight->added);
    // That is why one that adds little can fail.
    Weight uncarried = {weight->ratio, weight->added};
    if (weight_class(&uncarried) == weight_class(weight)) return added;
    return arena_format(arena, "%s, but in a loop that has %.0f%% of the work", added,
                        100 * MIN_OF(weight->carried, 1));
}

const char *finding_gist(Arena *arena, const Finding *finding) {
    bool is_for_cost = finding->decided_by == STEP_WEIGHT || finding->decided_by == STEP_TIMING;
    if (!is_for_cost || finding->rule == RULE_UNSTABLE) return finding->message;
    const char *aside = if_any(arena, " (", finding->proviso, ")");
    if (!ends_with(finding->message, aside)) return finding->message;
    return arena_slice(arena, finding->message, strchr(finding->message, 0) - strlen(aside));
}

static const Finding *cause_of(const MethodReport *method, const Finding *finding) {
    if (finding->caused_by == NO_CAUSE) return NULL;
    assert(finding->caused_by < method->findings.count);
    return &method->findings.items[finding->caused_by];
}

// `cause` and `cost` may be NULL. An effect is fixed by fixing its cause.
static Strings reasons_of(Arena *arena, const Finding *finding, const Finding *cause,
                          const char *cost) {
    Strings reasons = {0};
    if (cause) vec_push(arena, reasons, arena_format(arena, "Why: %s.", cause->message));
    vec_each (text, finding->causes)
        vec_push(arena, reasons, arena_format(arena, "Why: %s.", *text));
    if (cost) vec_push(arena, reasons, arena_format(arena, "Cost: %s.", cost));
    const char *fix = !finding->fix && cause ? cause->fix : finding->fix;
    if (finding->accepted) {
        vec_push(arena, reasons, arena_format(arena, "Accepted: %s", finding->accepted));
    } else if (fix) {
        vec_push(arena, reasons, arena_format(arena, "Fix: %s", fix));
    }
    return reasons;
}

Strings finding_reasons(Arena *arena, const MethodReport *method, const Finding *finding) {
    return reasons_of(arena, finding, cause_of(method, finding), NULL);
}

Strings distinct_reasons(Arena *arena, const DistinctFinding *distinct) {
    const Finding *finding = &distinct->finding;
    const Finding *cause = cause_of(distinct->occurrences.items->method, finding);
    return reasons_of(arena, finding, cause, distinct_cost(arena, distinct));
}

// The methods and cases that have a follower and lack its head, whose own are `named`.
static const char *list_beyond_head(Arena *arena, const DistinctFinding *follower,
                                    const Map *named) {
    const CaseReport *shown = follower->head->occurrences.items->entry;
    Map shared = {0};
    vec_each (occurrence, follower->occurrences) {
        const char *labels[] = {method_label(arena, occurrence),
                                case_label(arena, occurrence->entry, shown)};
        for (int i = 0; i < COUNT_OF(labels); i++) {
            if (map_get(named, labels[i])) map_tally(arena, &shared, labels[i]);
        }
    }
    return list_unnamed(arena, follower, shown, &shared);
}

// Of its place and severity, only what differs from its head's.
static const char *sequel_text(Arena *arena, const DistinctFinding *follower, const Map *named) {
    const Finding *finding = &follower->finding, *head = &follower->head->finding;
    Strings details = {0};
    if (!same(finding->file, head->file)) {
        vec_push(arena, details, wording_place(arena, finding->file, finding->line));
    } else if (finding->line && finding->line != head->line) {
        vec_push(arena, details, arena_format(arena, "line %d", finding->line));
    }
    if (finding->severity != head->severity)
        vec_push(arena, details, severity_name(finding->severity));
    const char *beyond = list_beyond_head(arena, follower, named);
    // Each method grows by itself, so the reader must be told which one did.
    const char *method = distinct_method(arena, follower);
    bool is_elsewhere = !same(method, distinct_method(arena, follower->head));
    if (finding->rule == RULE_CODE_GROWTH && is_elsewhere && !*beyond) beyond = method;
    if (*beyond) vec_push(arena, details, arena_format(arena, "in %s", beyond));
    // Of one rule, as the allocations inside one new call, neither is the other's cause.
    bool follows = follower->is_effect && finding->rule != head->rule;
    return arena_format(arena, "%s %s%s [%s]", follows ? "so" : "and", finding->message,
                        if_any(arena, " (", strings_join(arena, &details, ", "), ")"),
                        rule_name(finding->rule));
}

// A regression of another rule may have a story of its own. If it has no cause, the head's fix is
// likelier to help than its rule's usual one.
static Strings unsaid_reasons(Arena *arena, const DistinctFinding *follower, Map *said) {
    const Finding *finding = &follower->finding, *head = &follower->head->finding;
    Strings unsaid = {0};
    bool has_story = finding->severity == SEVERITY_REGRESSION && finding->causes.count &&
                     (finding->rule != head->rule || finding->states_cost);
    if (!has_story && !finding->accepted) return unsaid;
    Strings reasons = reasons_of(arena, finding, NULL, NULL);
    vec_each (reason, reasons) {
        if (map_tally(arena, said, *reason) == 1) vec_push(arena, unsaid, *reason);
    }
    return unsaid;
}

Sequels distinct_sequels(Arena *arena, const DistinctFinding *head) {
    Sequels sequels = {0};
    if (!head->followers.count) return sequels;
    Map named = {0}, said = {0};
    list_unnamed(arena, head, head->occurrences.items->entry, &named);
    Strings reasons = distinct_reasons(arena, head);
    vec_each (reason, reasons) map_tally(arena, &said, *reason);

    // No regression is left out, and a count does not stand for a single line.
    int lesser = 0;
    Strings omitted_rules = {0};
    vec_each (follower, head->followers)
        lesser += (*follower)->finding.severity > SEVERITY_REGRESSION;
    int omitted = lesser > MAX_LESSER_SEQUELS + 1 ? lesser - MAX_LESSER_SEQUELS : 0;
    for (int i = 0; i < head->followers.count; i++) {
        const DistinctFinding *follower = head->followers.items[i];
        if (i >= head->followers.count - omitted) {
            strings_add_once(arena, &omitted_rules, rule_name(follower->finding.rule));
            continue;
        }
        vec_push(
            arena, sequels,
            (Sequel){sequel_text(arena, follower, &named), unsaid_reasons(arena, follower, &said)});
    }
    if (omitted)
        vec_push(arena, sequels,
                 (Sequel){arena_format(arena, "and %d more there [%s]", omitted,
                                       strings_join(arena, &omitted_rules, ", "))});
    return sequels;
}

Strings distinct_sequel_sentences(Arena *arena, const DistinctFinding *head) {
    Strings sentences = {0};
    Sequels sequels = distinct_sequels(arena, head);
    vec_each (sequel, sequels) {
        const char *text = sequel->text;
        vec_push(arena, sentences, arena_format(arena, "%c%s.", toupper(*text), text + 1));
        strings_append(arena, &sentences, &sequel->reasons);
    }
    return sentences;
}

Strings distinct_sentences(Arena *arena, const DistinctFinding *head, const char *footer) {
    const Finding *finding = &head->finding;
    Strings sentences = {0}, reasons = distinct_reasons(arena, head);
    Strings sequels = distinct_sequel_sentences(arena, head);
    const char *others = distinct_others(arena, head);
    vec_push(arena, sentences,
             arena_format(arena, "In %s: %s.", distinct_scope(arena, head), finding->message));
    if (*others) vec_push(arena, sentences, arena_format(arena, "Also in %s.", others));
    strings_append(arena, &sentences, &reasons);
    strings_append(arena, &sentences, &sequels);
    if (footer && finding->severity == SEVERITY_REGRESSION) vec_push(arena, sentences, footer);
    return sentences;
}

const char *distinct_and_more(Arena *arena, const DistinctFinding *head) {
    int more = head->followers.count;
    return more ? arena_format(arena, ", and %d more there", more) : "";
}

BriefFindings distinct_in_brief(Arena *arena, const DistinctFindings *heads) {
    enum { MAX_LINES = 20 };
    Strings lines = {0};
    int count = 0;
    vec_each (head, *heads) {
        if (!(*head)->is_brief || ++count > MAX_LINES) continue;
        const Finding *finding = &(*head)->finding;
        vec_push(arena, lines,
                 arena_format(arena, "%s: %s [%s] in %s%s",
                              wording_place(arena, finding->file, finding->line),
                              finding_gist(arena, finding), rule_name(finding->rule),
                              distinct_method(arena, *head), distinct_and_more(arena, *head)));
    }
    if (count > MAX_LINES)
        vec_push(
            arena, lines,
            arena_format(arena, "... and %d more. --format html shows all.", count - MAX_LINES));
    return (BriefFindings){
        arena_format(arena, "%d warning%s of little estimated weight", count, plural(count)),
        lines};
}

Strings unified_diff(Arena *arena, const DiffLines *lines) {
    bool is_source = false;
    vec_each (line, *lines) is_source |= line->number > 0;
    Strings texts = {0};
    vec_each (line, *lines) {
        if (line->kind == LINE_TITLE) {
            vec_push(arena, texts, arena_format(arena, "@@ %s @@", line->text));
            continue;
        }
        // A removed line has no number, and "%5.0d" prints 0 as blanks.
        const char *number = is_source ? arena_format(arena, "%5.0d | ", line->number) : " ";
        vec_push(arena, texts,
                 arena_format(arena, "%c%c%s%s", (char)line->kind, line->marked ? '>' : ' ', number,
                              line->text));
    }
    return texts;
}
