#include "difftool/report/folding.h"

#include "difftool/report/ranking.h"

#include <assert.h>
#include <math.h>

// With no regression to bury, this many light warnings are still told in full.
enum { FEW_LIGHT_WARNINGS = 3 };

const char *finding_path(const Finding *finding) {
    return finding->path ? finding->path : finding->file;
}

// Findings fold only with those of their own standing. An acceptance, with its reason, is news.
static Severity standing_of(const Finding *finding) {
    return MAX_OF(finding->severity, SEVERITY_WARNING);
}

static bool is_about_whole_method(const Finding *finding) {
    return finding->rule == RULE_CODE_GROWTH || same(finding->subject, "method");
}

static const char *site_key(Arena *arena, const MethodReport *method, const Finding *finding) {
    bool is_placed = finding->line && !is_about_whole_method(finding);
    return arena_format(arena, "%d %d %d\n%s\n%s\n%s", finding->rule, standing_of(finding),
                        finding->line, finding_path(finding),
                        finding->subject ? finding->subject : finding->message,
                        is_placed ? "" : method->name);
}

typedef struct {
    Arena *arena;
    DistinctFindings all;
    Map by_key, by_finding;
} Folder;

static DistinctFinding *site_of(const Folder *folder, const Finding *finding) {
    return map_find(&folder->by_finding, &finding, sizeof(const Finding *));
}

static void add_occurrences(Folder *folder, const CaseReport *entry, const MethodReport *method) {
    Arena *arena = folder->arena;
    Map repeats = {0};
    vec_each (finding, method->findings) {
        // What a rule told apart within one method stays apart.
        const char *key = site_key(arena, method, finding);
        key = arena_format(arena, "%d %s", map_tally(arena, &repeats, key), key);
        DistinctFinding *site = map_get(&folder->by_key, key);
        if (!site) {
            site = NEW(arena, DistinctFinding);
            site->number = folder->all.count;
            map_put(arena, &folder->by_key, key, site);
            vec_push(arena, folder->all, site);
        }
        vec_push(arena, site->occurrences, (Occurrence){entry, method, finding});
        *map_place(arena, &folder->by_finding, &finding, sizeof(const Finding *)) = site;
    }
}

static bool is_in_own_method(const Occurrence *occurrence) {
    const char *owner = occurrence->finding->owner, *name = occurrence->method->name;
    return owner && starts_with(name, owner) && strcspn(name, "(") == strlen(owner);
}

// In whole percent, so that counts which drift a little do not change the order.
static double added_by(const Finding *finding) {
    return round(100 * finding->observed.weight.added);
}

static double saved_by(const Finding *finding) { return round(100 * finding->observed.saving); }

double distinct_work(const DistinctFinding *distinct) {
    const Observation *observed = &distinct->finding.observed;
    if (observed->saving > 0) return -observed->saving;
    return observed->weight.ratio > 0 ? observed->weight.added : 0;
}

bool distinct_is_weighed(const DistinctFinding *distinct) {
    const Observation *observed = &distinct->finding.observed;
    return observed->weight.ratio > 0 || observed->saving > 0;
}

// The cases came costliest first, and `later` is from the same case as `shown` or a later one.
static bool is_better_to_show(const Occurrence *later, const Occurrence *shown) {
    if (later->finding->severity != shown->finding->severity)
        return later->finding->severity < shown->finding->severity;
    if (measured_ratio(later->entry) != measured_ratio(shown->entry)) return false;
    if (is_in_own_method(later) != is_in_own_method(shown)) return is_in_own_method(later);
    return added_by(later->finding) > added_by(shown->finding);
}

// The estimates attach what they know to the outermost caller, which is seldom the one shown.
static void choose_shown(DistinctFinding *site) {
    Occurrence *first = site->occurrences.items, *best = first;
    vec_each (occurrence, site->occurrences) {
        if (is_better_to_show(occurrence, best)) best = occurrence;
    }
    Occurrence shown = *best;
    memmove(first + 1, first, (size_t)(best - first) * sizeof *first);
    *first = shown;

    Finding *finding = &site->finding;
    *finding = *shown.finding;
    vec_each (occurrence, site->occurrences) {
        const Finding *other = occurrence->finding;
        if (occurrence->entry != shown.entry || other->severity != finding->severity) continue;
        finding->heat = MAX_OF(finding->heat, other->heat);
        if (added_by(other) > added_by(finding)) finding->observed.weight = other->observed.weight;
        finding->observed.saving = MAX_OF(finding->observed.saving, other->observed.saving);
        if (other->causes.count <= finding->causes.count) continue;
        finding->causes = other->causes;
        finding->states_cost = other->states_cost;
        if (other->fix) finding->fix = other->fix;
    }
}

static DistinctFinding *head_of(DistinctFinding *site) {
    while (site->head) site = site->head;
    return site;
}

// What the clock found, what the user asked for by name and what may be chance are no part of
// another finding's story.
static bool stands_alone(const Finding *finding) {
    return finding->rule == RULE_SLOWER || finding->rule == RULE_UNSTABLE ||
           finding->decided_by == STEP_EXPECTATION || finding->severity == SEVERITY_ACCEPTED;
}

static bool follow(DistinctFinding *site, DistinctFinding *leader) {
    if (site->head || !leader || head_of(leader) == site) return false;
    if (standing_of(&site->finding) != standing_of(&leader->finding)) return false;
    if (site->finding.severity < leader->finding.severity) return false;
    site->head = head_of(leader);
    return true;
}

static void link_effects(const Folder *folder, const MethodReport *method) {
    vec_each (finding, method->findings) {
        if (finding->caused_by == NO_CAUSE) continue;
        assert(finding->caused_by < method->findings.count);
        DistinctFinding *site = site_of(folder, finding);
        if (follow(site, site_of(folder, &method->findings.items[finding->caused_by])))
            site->is_effect = true;
    }
}

typedef enum { ON_LINE, IN_LOOP, IN_METHOD, REACH_COUNT } Reach;

// NULL if the finding has no such place.
static const char *place_key(Arena *arena, const Finding *finding, Reach reach) {
    int loop = finding->observed.terms.loop.ordinal;
    if (stands_alone(finding)) return NULL;
    if (reach == ON_LINE ? !finding->line : reach == IN_LOOP && !loop) return NULL;
    if (reach == ON_LINE)
        return arena_format(arena, "%d %d %s", standing_of(finding), finding->line, finding->file);
    return arena_format(arena, "%d %d", standing_of(finding), reach == IN_LOOP ? loop : 0);
}

// Two regressions in one loop may be two mistakes, so each keeps its own line.
static bool may_follow(const Finding *finding, Reach reach) {
    if (reach == ON_LINE) return true;
    if (finding->severity == SEVERITY_REGRESSION) return false;
    return reach == IN_LOOP || finding->rule == RULE_CODE_GROWTH;
}

// Of equally grave ones the first leads: rules run in the order in which they can cause each other.
static void link_neighbours(const Folder *folder, const MethodReport *method, Reach reach) {
    Arena *arena = folder->arena;
    Map leaders = {0};
    vec_each (finding, method->findings) {
        const char *key = place_key(arena, finding, reach);
        if (!key) continue;
        DistinctFinding *site = site_of(folder, finding), *leader = map_get(&leaders, key);
        if (!leader || site->finding.severity < leader->finding.severity)
            map_put(arena, &leaders, key, site);
    }
    vec_each (finding, method->findings) {
        const char *key = place_key(arena, finding, reach);
        DistinctFinding *site = site_of(folder, finding);
        if (key && may_follow(&site->finding, reach)) follow(site, map_get(&leaders, key));
    }
}

// The measured ones lead, since they say what the others cost.
static int in_rank(const void *left, const void *right) {
    const DistinctFinding *a = *(DistinctFinding *const *)left;
    const DistinctFinding *b = *(DistinctFinding *const *)right;
    const Finding *x = &a->finding, *y = &b->finding;
    const CaseReport *x_case = a->occurrences.items->entry, *y_case = b->occurrences.items->entry;
    // Of improvements the best comes first, which is in the case that got cheapest.
    double sign = x->severity == SEVERITY_IMPROVEMENT ? -1 : 1;
    const double greater_first[][2] = {
        {y->severity, x->severity},
        {x->rule == RULE_SLOWER, y->rule == RULE_SLOWER},
        {sign * measured_ratio(x_case), sign * measured_ratio(y_case)},
        {x->heat, y->heat},
        {added_by(x), added_by(y)},
        {saved_by(x), saved_by(y)},
        {sign * estimated_ratio(x_case), sign * estimated_ratio(y_case)},
        {rule_rank(x->rule), rule_rank(y->rule)},
    };
    for (int i = 0; i < COUNT_OF(greater_first); i++) {
        const double *pair = greater_first[i];
        if (pair[0] != pair[1]) return pair[0] > pair[1] ? -1 : 1;
    }
    return a->number - b->number;
}

static bool is_light(const Finding *finding) {
    if (finding->severity != SEVERITY_WARNING) return false;
    if (finding->decided_by != STEP_RULE) return finding->decided_by == STEP_WEIGHT;
    WeightClass class = weight_class(&finding->observed.weight);
    return class != WEIGHT_UNKNOWN && class != WEIGHT_HEAVY;
}

static void mark_brief(const DistinctFindings *heads) {
    int light = 0;
    vec_each (head, *heads) {
        bool is_brief = is_light(&(*head)->finding);
        vec_each (follower, (*head)->followers) {
            const Finding *finding = &(*follower)->finding;
            is_brief &= is_light(finding) || finding->rule == RULE_CODE_GROWTH;
        }
        (*head)->is_brief = is_brief;
        light += is_brief;
    }
    if (light > FEW_LIGHT_WARNINGS || distinct_count(heads, SEVERITY_REGRESSION)) return;
    vec_each (head, *heads) (*head)->is_brief = false;
}

static DistinctFindings fold(Arena *arena, const CaseList *cases) {
    Folder folder = {arena};
    VEC(const MethodReport *) methods = {0};
    vec_each (entry, *cases) {
        vec_each (method, (*entry)->methods) {
            add_occurrences(&folder, *entry, method);
            if (method->findings.count > 1) vec_push(arena, methods, method);
        }
    }
    vec_each (site, folder.all) choose_shown(*site);

    vec_each (method, methods) link_effects(&folder, *method);
    for (Reach reach = 0; reach < REACH_COUNT; reach++) {
        vec_each (method, methods) link_neighbours(&folder, *method, reach);
    }

    vec_sort(folder.all, in_rank);
    DistinctFindings heads = {0};
    vec_each (site, folder.all) {
        DistinctFinding *head = head_of(*site);
        if (head == *site) {
            vec_push(arena, heads, head);
            continue;
        }
        // If its cause is itself only a neighbour of the head, the head did not cause it.
        for (DistinctFinding *link = (*site)->head; link != head; link = link->head)
            (*site)->is_effect &= link->is_effect;
        (*site)->head = head;
        vec_push(arena, head->followers, *site);
    }
    int number = 0;
    vec_each (head, heads) {
        (*head)->number = ++number;
        vec_each (follower, (*head)->followers) (*follower)->number = ++number;
    }
    mark_brief(&heads);
    return heads;
}

DistinctFindings distinct_findings(Arena *arena, const Report *report) {
    CaseList cases = ranking_of_cases(arena, report);
    return fold(arena, &cases);
}

DistinctFindings distinct_findings_of_case(Arena *arena, const CaseReport *entry) {
    return fold(arena, &(CaseList){&entry, 1});
}

int distinct_count(const DistinctFindings *heads, Severity severity) {
    int count = 0;
    vec_each (head, *heads) count += (*head)->finding.severity == severity;
    return count;
}

DistinctFindings distinct_members(Arena *arena, DistinctFinding *head) {
    DistinctFindings members = {0};
    vec_push(arena, members, head);
    vec_each (follower, head->followers) vec_push(arena, members, *follower);
    return members;
}
