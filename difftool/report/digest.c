#include "difftool/report/digest.h"

#include "difftool/report/wording.h"
#include "difftool/text/utf8.h"

enum { MAX_NAMED_CASES = 4 };

const char *finding_path(const Finding *finding) {
    return finding->path ? finding->path : finding->file;
}

static void add_item(Arena *arena, Map *known, Item item, const char *title, Items *items) {
    const Finding *finding = item.finding;
    const char *key =
        arena_format(arena, "%s\n%d %d %d\n%s\n%s", item.method->name, finding->rule,
                     finding->severity, finding->line, finding_path(finding), finding->message);
    const int *index = map_get(known, key);
    if (!index) {
        index = arena_copy(arena, &items->count, sizeof items->count);
        map_put(arena, known, key, (void *)index);
        vec_push(arena, *items, item);
    }
    if (*title) strings_add_once(arena, &items->items[*index].cases, title);
}

Items digest_items(Arena *arena, const Report *report) {
    Map known = {0};
    Items items = {0}, sorted = {0};
    vec_each (entry, report->cases) {
        const char *title = wording_case(arena, entry);
        vec_each (method, entry->methods) {
            vec_each (finding, method->findings)
                add_item(arena, &known, (Item){finding, method}, title, &items);
        }
    }
    for (Severity severity = 0; severity < SEVERITY_OFF; severity++) {
        vec_each (item, items) {
            if (item->finding->severity == severity) vec_push(arena, sorted, *item);
        }
    }
    return sorted;
}

Problems digest_problems(Arena *arena, const Report *report) {
    Problems problems = {0};
    vec_each (entry, report->cases) {
        vec_each (error, entry->errors)
            vec_push(arena, problems, (Problem){wording_case(arena, entry), *error});
    }
    vec_each (error, report->errors) vec_push(arena, problems, (Problem){"", *error});
    if (!problems.count && report_verdict(report) == VERDICT_UNKNOWN)
        vec_push(arena, problems,
                 (Problem){"", "nothing was checked. Check the cases' `min_jdk`, their `methods`, "
                               "and the revision."});
    return problems;
}

const char *problem_sentence(Arena *arena, const Problem *problem) {
    return *problem->scope
               ? arena_format(arena, "Not checked (%s): %s", problem->scope, problem->message)
               : arena_format(arena, "Not checked: %s", problem->message);
}

Strings finding_reasons(Arena *arena, const MethodReport *method, const Finding *finding) {
    Strings reasons = {0};
    if (finding->caused_by != NO_CAUSE)
        vec_push(
            arena, reasons,
            arena_format(arena, "Why: %s.", method->findings.items[finding->caused_by].message));
    vec_each (cause, finding->causes)
        vec_push(arena, reasons, arena_format(arena, "Why: %s.", *cause));
    if (finding->accepted)
        vec_push(arena, reasons, arena_format(arena, "Accepted: %s", finding->accepted));
    if (finding->fix) vec_push(arena, reasons, arena_format(arena, "Fix: %s", finding->fix));
    return reasons;
}

const char *item_cases(Arena *arena, const Item *item) {
    Strings named = {item->cases.items, MIN_OF(item->cases.count, MAX_NAMED_CASES)};
    const char *list = strings_join(arena, &named, "; ");
    int more = item->cases.count - named.count;
    return more ? arena_format(arena, "%s; and %d more", list, more) : list;
}

Strings item_sentences(Arena *arena, const Item *item, const char *footer) {
    Strings sentences = {0}, reasons = finding_reasons(arena, item->method, item->finding);
    vec_push(arena, sentences,
             arena_format(arena, "In %s%s%s: %s.", wording_method(arena, item->method->name),
                          item->cases.count ? ", " : "", item_cases(arena, item),
                          item->finding->message));
    strings_append(arena, &sentences, &reasons);
    if (footer && item->finding->severity == SEVERITY_REGRESSION)
        vec_push(arena, sentences, footer);
    return sentences;
}

static const char *unified_line(Arena *arena, const DiffLine *line, bool numbered) {
    if (line->kind == LINE_TITLE) return arena_format(arena, "@@ %s @@", line->text);
    return arena_format(arena, "%c%c%s%s", (char)line->kind, line->marked ? '>' : ' ',
                        numbered ? arena_format(arena, "%5.0d | ", line->number) : " ", line->text);
}

Strings diff_in_lines(Arena *arena, const DiffLines *lines) {
    Strings texts = {0};
    bool numbered = false;
    vec_each (line, *lines) numbered |= line->number > 0;
    vec_each (line, *lines) vec_push(arena, texts, unified_line(arena, line, numbered));
    return texts;
}

const char *visible_lines(Arena *arena, const Strings *lines) {
    Text text = text_new(arena);
    vec_each (line, *lines) {
        if (line != lines->items) text_add_char(&text, '\n');
        utf8_add_visible(&text, *line);
    }
    return text.data;
}

const char *visible_paragraph(Arena *arena, const char *text) {
    Strings lines = strings_split(arena, text, "\n");
    return visible_lines(arena, &lines);
}
