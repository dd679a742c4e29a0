// A report's findings and errors as flat lists, for the formats that a pull request shows.
#pragma once

#include "difftool/model/report.h"

// One finding, which several cases or JDKs may share.
typedef struct {
    const Finding *finding;
    const MethodReport *method;
    Strings cases; // "case add, JDK 21.0.5"
} Item;

typedef VEC(Item) Items;

typedef struct {
    const char *scope; // a case, or ""
    const char *message;
} Problem;

typedef VEC(Problem) Problems;

// The gravest first.
Items digest_items(Arena *arena, const Report *report);
// Why something was not checked. There is always one if the verdict is "could not tell".
Problems digest_problems(Arena *arena, const Report *report);
// "Not checked (case add): ..."
const char *problem_sentence(Arena *arena, const Problem *problem);

// The file in the repository, or else as the finding knows it.
const char *finding_path(const Finding *finding);
// "Why: ...", then "Accepted: ..." and "Fix: ...".
Strings finding_reasons(Arena *arena, const MethodReport *method, const Finding *finding);
// What happened, in which method and cases, why, and how to mend or accept it: a sentence each.
Strings item_sentences(Arena *arena, const Item *item, const char *footer);
// "case add, JDK 17.0.1; case add, JDK 21.0.5; and 7 more", or "".
const char *item_cases(Arena *arena, const Item *item);
// A unified diff, a line each. Source lines have their numbers.
Strings diff_in_lines(Arena *arena, const DiffLines *lines);
// Lines as one text, with nothing unprintable in it but the breaks between them.
const char *visible_lines(Arena *arena, const Strings *lines);
// The same for a text that may have breaks of its own.
const char *visible_paragraph(Arena *arena, const char *text);
