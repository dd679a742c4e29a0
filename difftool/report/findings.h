// What every format says of a folded finding. It is plain text, which a format escapes.
#pragma once

#include "difftool/report/folding.h"

// "com.acme.K::add, case add, JDK 21.0.5"
const char *distinct_scope(Arena *arena, const DistinctFinding *distinct);
// "K::add"
const char *distinct_method(Arena *arena, const DistinctFinding *distinct);
// The other methods, cases and JDKs that have it: "K::main; case sum; JDK 17.0.1 (warning)", or "".
const char *distinct_others(Arena *arena, const DistinctFinding *distinct);
// "an estimated 40% more work"; or NULL if it was timed, is not weighed, or its own words say it.
const char *distinct_cost(Arena *arena, const DistinctFinding *distinct);
// "Why: ...", and then "Cost: ..." and "Accepted: ..." or "Fix: ...".
Strings distinct_reasons(Arena *arena, const DistinctFinding *distinct);
// The same for one finding as it stands in its method.
Strings finding_reasons(Arena *arena, const MethodReport *method, const Finding *finding);

// What a head lists under itself.
typedef struct {
    const char *text; // "so the loop ... (line 9, warning) [more-spills]", or a count of the rest
    Strings reasons;  // those that nothing above has given
} Sequel;

typedef VEC(Sequel) Sequels;

Sequels distinct_sequels(Arena *arena, const DistinctFinding *head);
// The same as sentences, each followed by its reasons.
Strings distinct_sequel_sentences(Arena *arena, const DistinctFinding *head);
// What happened and where, what came with it, why, and how to fix or accept it: a sentence each.
Strings distinct_sentences(Arena *arena, const DistinctFinding *head, const char *footer);
// For where its followers are not listed: ", and 2 more there", or "".
const char *distinct_and_more(Arena *arena, const DistinctFinding *head);

typedef struct {
    const char *title; // "7 warnings of little estimated weight"
    Strings lines; // "K.java:6: a lock is now taken [new-lock] in K::add"; none if no head is brief
} BriefFindings;

BriefFindings distinct_in_brief(Arena *arena, const DistinctFindings *heads);

// A line each. Source lines have their numbers.
Strings unified_diff(Arena *arena, const DiffLines *lines);
// The message without why it is only a warning, for a list that says what each finding costs.
const char *finding_gist(Arena *arena, const Finding *finding);
