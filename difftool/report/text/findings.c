// Findings in the style of a compiler's diagnostics, with what follows from one under it:
//
//   K.java:9: regression: mix is no longer inlined [lost-inlining]
//     so the loop at line 8 is no longer vectorized [lost-vectorization]
//     in K::add
//     also in K::main; JDK 17.0.1
#include "difftool/report/text/text.h"

// Without the indentation that all of the lines share.
static void add_source(Page *page, const DiffLines *lines) {
    size_t shared = SIZE_MAX;
    bool is_sampled = false;
    vec_each (line, *lines) {
        is_sampled |= line->heat > 0;
        bool is_code = line->kind != LINE_TITLE && *skip_blanks(line->text);
        if (is_code) shared = MIN_OF(shared, strspn(line->text, " \t"));
    }
    vec_each (line, *lines) {
        if (is_sampled) text_share(page, line->heat);
        page_add(page, STYLE_BOLD, "  %c", line->marked ? '>' : ' ');
        page_add(page, STYLE_FAINT, "%5.0d | ", line->number);
        if (line->kind == LINE_TITLE) {
            page_line(page, STYLE_FAINT, "  %s", line->text);
        } else {
            const char *text = line->text + MIN_OF(shared, strlen(line->text));
            page_line(page, text_line_style(line->kind), "%c %s", (char)line->kind, text);
        }
    }
}

static void add_indented(Page *page, int indent, Strings lines) {
    vec_each (line, lines) page_line(page, STYLE_PLAIN, "%*s%s", indent, "", *line);
}

static void add_in_full(Page *page, const DistinctFinding *head) {
    Arena *arena = page->text.arena;
    const Finding *finding = &head->finding;
    page_gap(page);
    page_add(page, STYLE_BOLD, "%s: ", wording_place(arena, finding->file, finding->line));
    page_add(page, severity_style(finding->severity), "%s: ", severity_name(finding->severity));
    page_add(page, STYLE_BOLD, "%s", finding->message);
    page_line(page, STYLE_PLAIN, " [%s]", rule_name(finding->rule));
    Sequels sequels = distinct_sequels(arena, head);
    vec_each (sequel, sequels) {
        page_line(page, STYLE_PLAIN, "  %s", sequel->text);
        add_indented(page, 4, sequel->reasons);
    }
    page_line(page, STYLE_FAINT, "  in %s", distinct_scope(arena, head));
    const char *others = distinct_others(arena, head);
    if (*others) page_line(page, STYLE_FAINT, "  also in %s", others);
    add_source(page, &finding->source);
    add_indented(page, 2, distinct_reasons(arena, head));
}

static void add_in_brief(Page *page, const DistinctFindings *heads) {
    BriefFindings brief = distinct_in_brief(page->text.arena, heads);
    if (!brief.lines.count) return;
    page_gap(page);
    page_line(page, STYLE_YELLOW, "%s:", brief.title);
    add_indented(page, 2, brief.lines);
}

void text_findings(Page *page, const DistinctFindings *heads, Severity severity) {
    vec_each (head, *heads) {
        if ((*head)->finding.severity == severity && !(*head)->is_brief) add_in_full(page, *head);
    }
    if (severity == SEVERITY_WARNING) add_in_brief(page, heads);
}

// `slower` and the finding that explains it are often about one loop.
static bool repeats_measured_loop(const MethodReport *method, const Finding *finding) {
    const Finding *first = &method->findings.items[0];
    if (finding == first || first->rule != RULE_SLOWER || first->severity != SEVERITY_REGRESSION)
        return false;
    if (finding->line != first->line || finding->code.count != first->code.count) return false;
    for (int i = 0; i < finding->code.count; i++) {
        if (!same(finding->code.items[i].text, first->code.items[i].text)) return false;
    }
    return true;
}

void text_evidence(Page *page, const DistinctFinding *head, Legend *legend) {
    Arena *arena = page->text.arena;
    const MethodReport *method = head->occurrences.items->method;
    const Finding *finding = head->occurrences.items->finding;
    if (!finding->code.count || finding->severity != SEVERITY_REGRESSION) return;
    if (repeats_measured_loop(method, finding)) return;
    page_gap(page);
    page_add(page, STYLE_BOLD, "Machine code for %s",
             wording_place(arena, finding->file, finding->line));
    page_add(page, STYLE_PLAIN, " in %s [%s]", wording_method(arena, method),
             rule_name(finding->rule));
    // A loop's title stands beside its label, below.
    if (!finding->view.is_one_loop)
        page_add(page, STYLE_PLAIN, ": %s", finding->code.items[0].text);
    page_end_line(page);
    if (finding->view.rows.count) {
        text_code(page, &finding->view, FOLD_BRIEF, legend);
    } else {
        text_plain_code(page, &(DiffLines){finding->code.items + 1, finding->code.count - 1});
    }
}
